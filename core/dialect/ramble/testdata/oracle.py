"""Asks one Ramble process about many stacks: oracle.py RAMBLE_ROOT

Each line of input is a JSON request, and each line of output its answer.
A stack's folder may hold system/, site/, user/ and the workspace ws/.
"""

import contextlib
import copy
import io
import json
import os
import sys
import warnings
from unittest import mock

for folder in ("lib/ramble", "lib/ramble/external"):
    sys.path.insert(0, os.path.join(sys.argv[1], folder))

import ramble.config
import ramble.context
import ramble.expander
import ramble.experiment_set
import ramble.workspace

SHIPPED = ramble.config.configuration_paths[0]
ExperimentSet = ramble.experiment_set.ExperimentSet
COMBINED = "variables variants zips formatted_executables internals modifiers tags chained_experiments"
# What every experiment needs. These go below the stack's own variables.
REQUIRED = {"mpi_command": "", "batch_submit": "", "n_nodes": 1, "processes_per_node": 1}


def load(request):
    """Start Ramble in the order of its main function, and return the workspace if there is one."""
    ramble.workspace.workspace._active_workspace = None
    scopes = [(name, os.path.abspath(name)) for name in ("system", "site", "user")]
    ramble.config.configuration_paths = [SHIPPED, *scopes]
    ramble.config.command_line_scopes = request["custom"] or []
    ramble.config.config = ramble.config._config()
    ramble.config.get("config:disable_logger")
    for setting in request["settings"] or []:
        ramble.config.add(setting, scope="command_line")
    if not os.path.isdir("ws"):
        return None
    workspace = ramble.workspace.Workspace("ws")
    ramble.workspace.activate(workspace)
    return workspace


def build(workspace, name, sections):
    """Build every experiment, and change the sections to what the named one sees."""
    ingest = ExperimentSet._ingest_experiments

    def record(experiments):
        for variable, value in REQUIRED.items():
            experiments.set_base_var(variable, value)
        if experiments.experiment_namespace == name:
            context = ramble.context.Context()
            for level in experiments._contexts:
                if level.name != "base":
                    context.merge_context(experiments._context[level])
            sections.update({key: copy.deepcopy(getattr(context, key)) for key in COMBINED.split()})
            sections["env_vars"] = copy.deepcopy(context.env_variables)
            sections["success_criteria"] = [c.name for c in workspace.success_list.all_criteria()]
        ingest(experiments)

    workspace.get_software_dict()
    criteria = {"success_criteria": ramble.config.get("success_criteria")}
    workspace.extract_success_criteria("workspace", criteria)
    with mock.patch.object(ExperimentSet, "_ingest_experiments", record):
        built = workspace.build_experiment_set()
    # With an empty list variable, Ramble puts off this step until it sets the experiments up.
    for _, experiment, _ in built.all_experiments():
        experiment.build_used_variables(workspace)
    if "tags" not in sections:
        raise KeyError(name)


def render(workspace):
    """Return the variables v… and the counts of each experiment, by its printed name."""
    return {
        name: {
            variable: experiment.expander.expand_var_name(variable)
            for variable, value in experiment.variables.items()
            if variable[0] == "v" and variable[1:].isdigit() and not isinstance(value, list) or variable == "n_nodes"
        }
        for name, experiment in workspace.build_experiment_set().experiments.items()
    }


def expand(variables):
    """Return each variable's expanded text, unless Ramble fails on it."""
    variables, texts = dict(variables), {}
    expander = ramble.expander.Expander(variables, None)
    ExperimentSet(mock.MagicMock())._compute_mpi_vars(expander, variables)
    for name, value in variables.items():
        with contextlib.suppress(Exception):
            texts[name] = expander.expand_var(value)
    return texts


def answer(request):
    os.chdir(request["folder"])
    try:
        workspace = load(request)
        sections = {name: copy.deepcopy(ramble.config.get(name)) for name in ramble.config.section_schemas}
    except (Exception, SystemExit) as error:
        return {"refused": repr(error)}
    if request["expand"]:
        return {"expanded": expand(sections["variables"])}
    if request["experiment"] == "*":
        try:
            return {"rendered": render(workspace)}
        except (Exception, SystemExit) as error:
            return {"failed": repr(error)}
    if request["experiment"]:
        try:
            build(workspace, request["experiment"], sections)
        except (Exception, SystemExit) as error:
            return {"failed": repr(error), "sections": sections if "tags" in sections else {}}
    return {"sections": sections}


warnings.simplefilter("ignore")
for line in sys.stdin:
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()) as said:
        result = answer(json.loads(line))
    print(json.dumps({**result, "said": said.getvalue()[-300:]}, default=str), flush=True)
