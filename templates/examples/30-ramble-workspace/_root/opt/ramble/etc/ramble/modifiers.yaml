# Record the CPU of every run. Higher scopes add to this list.
modifiers:
- name: lscpu
