package check

import "testing"

func TestNearest(t *testing.T) {
	candidates := []string{"processes", "walltime", "cores", "job-extra", "job-mem", "job-cpu", "pbs", "lsf", "name", "game"}
	for _, test := range []struct {
		name, want string
		sure       bool
	}{
		{"procesess", "processes", true},
		{"Job_Extra", "job-extra", false},
		{"waltime", "walltime", true},
		{"pbz", "pbs", false},
		{"same", "name", false},
		{"memory", "", false},
	} {
		if got, sure := Nearest(test.name, candidates); got != test.want || sure != test.sure {
			t.Errorf("%s: got %q, %v", test.name, got, sure)
		}
	}
}

func TestOnlyASlipOfTheFingersIsSure(t *testing.T) {
	for want, pairs := range map[bool][][2]string{
		true: {
			{"timeuot", "timeout"}, {"ocres", "cores"}, {"waltime", "walltime"}, {"memry", "memory"}, {"adres", "adress"},
			{"corres", "cores"}, {"queuee", "queue"}, {"job_extar", "job-extra"}, {"replicaCont", "replicaCount"}, {"TIMOUT", "TIMEOUT"},
		},
		false: {
			{"max_size", "min_size"}, {"ipv6", "ipv4"}, {"us-east-2", "us-east-1"}, {"enable_sso", "enable_ssl"}, {"sort", "port"},
			{"_cores", "cores"}, {"xqueue", "queue"}, {"ccores", "cores"}, {"cores_", "cores"}, {"cores2", "cores"}, {"node12", "node21"},
			{"node1", "node11"}, {"node11", "node1"}, {"http", "https"}, {"https", "http"}, {"hostName", "hostsName"}, {"host-ip", "hosts-ip"},
			{"ncpus", "cpus"}, {"cpus", "ncpus"}, {"Cores", "cores"}, {"cores", "cores"}, {"tmieuot", "timeout"}, {"", "a"}, {"a", ""},
		},
	} {
		for _, pair := range pairs {
			if _, sure := Nearest(pair[0], pair[1:]); sure != want {
				t.Errorf("%q for %q: sure is %v", pair[0], pair[1], sure)
			}
		}
	}
}
