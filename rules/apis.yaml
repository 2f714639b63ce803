# The sources and sinks of the code analysis: what each library function and each program does with data. The roles are
# explained in scanner/code/apis.h. "module.{a,b}" stands for "module.a module.b".
#
# A script is parsed only if it names a function whose role reaches outside the process. The build derives that pattern
# from this table. A module is recognised by its name alone, unless it is one of the `common_modules`.
tables:
  functions:
    - - environment
      - >-
        os.{environ,environb} process.env Bun.env Deno.env
    - - getenv
      - >-
        os.getenv os.environ.{get,pop,setdefault} Deno.env.get
    - - temporary
      - >-
        tempfile.{NamedTemporaryFile,mktemp,mkdtemp,gettempdir} os.tmpdir fs.mkdtempSync
    - - home
      - >-
        pathlib.Path.home Path.home os.homedir
    - - read
      - >-
        fs.{readFile,readFileSync,createReadStream,readJson,readJsonSync} Bun.file Deno.{readTextFile,readFile}
        dotenv.dotenv_values sqlite3.connect
    - - open
      - >-
        tarfile.open zipfile.ZipFile open io.open codecs.open aiofiles.open fs.createWriteStream
    - - list
      - >-
        os.{listdir,walk,scandir} glob.{glob,iglob} fs.{readdir,readdirSync}
    - - input
      - >-
        input sys.{argv,stdin} process.{argv,stdin}
    - - request
      - >-
        flask.request.{args,form,json,data,values,get_json,get_data}
    - - identity
      - >-
        socket.{gethostname,getfqdn} platform.{node,uname} getpass.getuser os.{getlogin,uname,hostname,userInfo}
    - - store
      - >-
        document.cookie browser_cookie3.{load,chrome,firefox}
    - - send
      - >-
        requests.{get,post,put,patch,delete,head,request} httpx.{get,post,put,patch,delete,head,request,stream}
        aiohttp.{get,post,put,patch,delete,head,request} urllib3.request urllib.request.{urlopen,Request}
        urllib2.{urlopen,Request} urllib.urlopen fetch node-fetch undici.{fetch,request} axios
        axios.{get,post,put,patch,delete,head,request} got got.{get,post,put,patch,delete,head,request} request.post
        superagent.{get,post} http.{get,request} https.{get,request} navigator.sendBeacon
    - - connect
      - >-
        socket.{socket,create_connection} http.client.{HTTPConnection,HTTPSConnection} smtplib.{SMTP,SMTP_SSL}
        ftplib.{FTP,FTP_TLS} websocket.create_connection websockets.connect net.{Socket,connect,createConnection}
        tls.connect dgram.createSocket WebSocket ws XMLHttpRequest
    - - lookup
      - >-
        socket.{gethostbyname,gethostbyname_ex,getaddrinfo} dns.resolver.{resolve,query}
        dns.{lookup,resolve,resolve4,resolveTxt}
    - - shell
      - >-
        os.{system,popen} subprocess.{run,call,check_call,check_output,Popen,getoutput,getstatusoutput}
        asyncio.create_subprocess_shell pty.spawn child_process.{exec,execSync} shelljs.exec Bun.{spawn,spawnSync}
    - - spawn
      - >-
        child_process.{spawn,spawnSync,execFile,execFileSync} execa asyncio.create_subprocess_exec
    - - eval
      - >-
        eval exec Function vm.{runInThisContext,runInNewContext,runInContext,Script}
    - - run-file
      - >-
        runpy.run_path execfile child_process.fork os.startfile
    - - deserialise
      - >-
        pickle.{load,loads} cPickle.loads dill.{load,loads} yaml.unsafe_load jsonpickle.decode
        node-serialize.unserialize
    - - write
      - >-
        fs.{writeFile,writeFileSync,appendFile,appendFileSync,outputFile} Bun.write Deno.writeTextFile
    - - copy
      - >-
        shutil.{copy,copy2,copyfile,copytree,move} os.{rename,replace} fs.{copyFile,copyFileSync,cpSync,renameSync}
    - - delete
      - >-
        shutil.rmtree fs.{rm,rmSync,rmdirSync,remove,removeSync} rimraf rimraf.sync
    - - download-to
      - >-
        urllib.request.urlretrieve urllib.urlretrieve
    - - same
      - >-
        str String bytes bytearray list sorted dict compile pathlib.{Path,PurePath} Path os.fspath
        os.path.{expanduser,expandvars,abspath,realpath,normpath} path.normalize util.promisify shlex.split
        textwrap.dedent URL Object.freeze Promise.resolve
    - - join-path
      - >-
        os.path.join path.{join,resolve} path.posix.join urllib.parse.urljoin
    - - base64
      - >-
        base64.{b64decode,urlsafe_b64decode,standard_b64decode,decodebytes} binascii.a2b_base64 atob
    - - base32
      - >-
        base64.b32decode
    - - hex
      - >-
        bytes.fromhex bytearray.fromhex binascii.{unhexlify,a2b_hex} base64.b16decode
    - - decode
      - >-
        base64.{b85decode,a85decode} zlib.{decompress,inflateSync,gunzipSync,unzipSync,inflateRawSync} gzip.decompress
        bz2.decompress lzma.decompress marshal.loads crypto.createDecipheriv unescape
    - - characters
      - >-
        chr String.{fromCharCode,fromCodePoint}
    - - buffer
      - >-
        Buffer Buffer.from buffer.Buffer.from codecs.decode
    - - forget
      - >-
        len int float bool isinstance type print parseInt parseFloat Number Boolean console.{log,error,warn}
        os.path.{exists,isfile,isdir,getsize,getmtime,basename} path.basename fs.{existsSync,statSync}
        hashlib.{sha256,sha1,md5,sha512} hmac.new crypto.{createHash,createHmac} Object.keys jwt.{encode,sign}
        jsonwebtoken.sign shlex.quote
    - - import
      - >-
        require import __import__ importlib.import_module module.require process.mainModule.require
    - - reflect
      - >-
        getattr Reflect.get
    - - client
      - >-
        requests.{Session,session} httpx.{Client,AsyncClient} aiohttp.ClientSession urllib3.PoolManager axios.create
    - - promise
      - >-
        Promise
    - - repeat
      - >-
        setInterval

  programs:
    - - environment
      - >-
        printenv
    - - identity
      - >-
        whoami hostname id uname
    - - list
      - >-
        ls find
    - - clipboard
      - >-
        pbpaste xclip xsel wl-paste
    - - temporary
      - >-
        mktemp
    - - read
      - >-
        cat head tail strings less more gzip bzip2 xz od hexdump sort uniq tr fold dd gpg
    - - filter
      - >-
        grep egrep rg awk sed cut jq yq
    - - pack
      - >-
        tar zip
    - - base64
      - >-
        base64 openssl
    - - base32
      - >-
        base32
    - - hex
      - >-
        xxd
    - - decode
      - >-
        rev gunzip zcat uudecode
    - - print
      - >-
        echo printf
    - - tee
      - >-
        tee
    - - copy
      - >-
        cp mv install ln
    - - delete
      - >-
        rm shred
    - - http
      - >-
        curl wget http https xh
    - - socket
      - >-
        nc ncat netcat socat telnet ssh mail sendmail mutt
    - - remote-copy
      - >-
        git scp rsync rclone gsutil aws
    - - lookup
      - >-
        dig nslookup host ping
    - - interpreter
      - >-
        sh bash zsh dash ksh python python2 python3 node bun deno tsx perl ruby php osascript pwsh powershell
    - - eval
      - >-
        eval
    - - source
      - >-
        source .
    - - wrapper
      - >-
        sudo doas env nohup exec time timeout nice setsid xargs command stdbuf caffeinate $
    - - read-line
      - >-
        read
    - - schedule
      - >-
        crontab
    - - packages
      - >-
        npm npx pnpm yarn bunx pip pip3 pipx uv uvx brew cargo go gem
    - - forget
      - >-
        wc sha256sum shasum md5sum stat file basename
    - - builtin
      - >-
        cd set shift exit return true false : test [ [[ trap wait local export unset alias type pwd break continue
        getopts let umask pushd popd shopt mapfile readarray kill hash ulimit then else fi do done esac in
        while until for if elif case select function declare typeset readonly disown jobs fg bg shift builtin enable

lists:
  # Names that most scripts hold anyway, or that are ordinary words.
  common_modules: |
    os fs pathlib Path process Bun Deno asyncio yaml document navigator request http https net dns tls vm ws got fetch
    eval exec Function
  # Variables that every shell has. Reading one is no capability.
  ambient_variables: |
    PATH PWD OLDPWD SHELL TERM LANG LC_ALL TMPDIR IFS RANDOM SECONDS LINENO OSTYPE UID EUID PPID BASH_SOURCE
    BASH_REMATCH BASH_VERSION FUNCNAME OPTARG OPTIND PIPESTATUS REPLY COLUMNS 0
  # Members that hold all of their object's data.
  whole_members: |
    text content body data stdout output raw default buffer result
  # Members that hold none of it.
  counting_members: |
    length size status status_code statusCode statusText ok returncode stem suffix
  # The scripts of a package.json that npm runs on install.
  install_hooks: |
    preinstall install postinstall prepare
