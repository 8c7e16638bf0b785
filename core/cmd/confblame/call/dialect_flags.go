package call

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
)

// addDialectFlags registers what the dialects declare. A flag that several share has the help of each.
func (f *Flags) addDialectFlags(set *pflag.FlagSet) {
	type sharedFlag struct {
		api.Flag
		register func(api.Flag)
	}
	var flags []sharedFlag
	for _, d := range core.Dialects {
		declare := func(flag api.Flag, register func(api.Flag)) {
			flag.Help = d.Name + ": " + flag.Help
			i := slices.IndexFunc(flags, func(other sharedFlag) bool { return other.Name == flag.Name })
			if i < 0 {
				flags = append(flags, sharedFlag{flag, register})
				return
			}
			flags[i].Short = cmp.Or(flags[i].Short, flag.Short)
			flags[i].Help += "; " + strings.ReplaceAll(flag.Help, "`", "") // only the first names the argument
		}
		if d.DefaultsOn {
			declare(api.Flag{Name: "no-defaults", Help: "leave out " + d.Defaults}, func(flag api.Flag) { set.BoolVar(&f.noDefaults, flag.Name, false, flag.Help) })
		} else if d.Defaults != "" {
			declare(api.Flag{Name: "defaults", Help: "put " + d.Defaults + " underneath"}, func(flag api.Flag) { set.BoolVar(&f.defaults, flag.Name, false, flag.Help) })
		}
		for _, kind := range d.SourceKinds {
			declare(kind.Flag, func(flag api.Flag) { f.addSource(set, flag) })
		}
		for _, option := range d.AllOptions() {
			declare(option.Flag, func(flag api.Flag) { f.addOption(set, flag, option.Type) })
		}
	}
	for _, flag := range flags {
		flag.register(flag.Flag)
	}
}

func (f *Flags) addOption(set *pflag.FlagSet, flag api.Flag, holds api.OptionType) {
	switch holds {
	case api.Switch:
		set.BoolFuncP(flag.Name, flag.Short, flag.Help, func(text string) error {
			on, err := strconv.ParseBool(text)
			f.options.SetOption(flag.Name, on)
			return err
		})
	case api.Text:
		set.FuncP(flag.Name, flag.Short, flag.Help, func(text string) error {
			f.options.SetOption(flag.Name, text)
			return nil
		})
	case api.Names:
		set.FuncP(flag.Name, flag.Short, flag.Help, func(text string) error {
			name, value, found := strings.Cut(text, "=")
			if !found || name == "" {
				return errors.New("it takes NAME=VALUE")
			}
			f.options.SetVar(name, value)
			return nil
		})
	}
}
