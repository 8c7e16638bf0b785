package dask

// askPython prints what discover finds, for stack.Parse. It does not import Dask, which a config can stop.
// For bash, zsh and tcsh alike it is one line, with no quote and no exclamation mark inside.
// A file that cannot be read has no text, and a byte that is not UTF-8 becomes a NUL, so that both are reported.
// Of the names in braces, which a dashboard link may use, it tells only whether they are set, in the form that env.Reduce leaves.
const askPython = `python3 -c 'import glob,json,os,re,shlex,site,sys;from pathlib import Path;E=os.environ;O=os.path;A=os.access;` +
	`P=[E.get("DASK_ROOT_CONFIG","/etc/dask"),*[O.join(p,"etc/dask")for p in[sys.prefix]+site.PREFIXES],O.expanduser("~/.config/dask"),E.get("DASK_CONFIG")];` +
	`F={str(f)+"/"*(R and f.is_dir()):re.sub("[\udc80-\udcff]","\0",f.read_bytes().decode(errors="surrogateescape"))` +
	`if R and f.is_file()and(f==p or re.search("(?i)[.](ya?ml|json)$",f.name))else None` +
	` for p in map(Path,filter(None,P))for f in[p,*(p.glob("*")if A(p,4)else[])]for R in[A(f,4)]` +
	`if O.exists(f)or any(O.isdir(a)>A(a,1)for a in f.parents)};` +
	`D={k:E[k]for k in E if re.match("(?i:DASK_)|PBS_ACCOUNT$",k)};W=set(re.findall(r"{(\w+)",str([F,D])));` +
	`print(json.dumps(dict(confblame="dask",installed=re.findall(r"/((?:dask|distributed|dask_jobqueue)-[\d.]+\d)[^/]*-info",str([glob.glob(s+"/d*o")for s in sys.path])),places=P,files=F,` +
	`env="".join("export %s=%s\n"%(k,shlex.quote(v))if"\n"in v else k+"="+v+"\n"for k,v in{**{k:""for k in W if k in E},**D}.items())+("PATH=cut-down,without:"+",".join(W-{*E}))*bool(W))))'`
