package release

import "github.com/confblame/confblame/core/shape"

// companionKeys are all that the Dask Gateway client and dask-labextension read. Any key may stand below each.
var companionKeys = [][2]string{
	{"gateway.address", "The address of the Dask Gateway server."},
	{"gateway.public-address", "The server's address as a browser reaches it, for the dashboard's link."},
	{"gateway.proxy-address", "The address or port of the scheduler proxy."},
	{"gateway.auth.type", "How the client signs in: basic, kerberos, jupyterhub or the path of a class."},
	{"gateway.auth.kwargs", "Arguments for the class that signs in."},
	{"gateway.http-client.proxy", "The HTTP proxy: true for the environment's, false for none, or an address."},
	{"gateway.cluster.options", "The options with which a new cluster starts."},
	{"labextension.factory.module", "The module that has the cluster class."},
	{"labextension.factory.class", "The class of the clusters that JupyterLab starts."},
	{"labextension.factory.args", "Positional arguments for that class."},
	{"labextension.factory.kwargs", "Keyword arguments for that class."},
	{"labextension.default.workers", "How many workers a new cluster gets."},
	{"labextension.default.adapt", "Arguments for a new cluster's adapt(), such as minimum and maximum."},
	{"labextension.initial", "The clusters to start with JupyterLab."},
}

func addCompanionKeys(root *shape.Shape) {
	for _, key := range companionKeys {
		addKey(root, key[0], shape.Of(nil), false).About = key[1]
	}
}
