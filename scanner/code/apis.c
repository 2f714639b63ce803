#include "scanner/code/apis.h"

#include "lib/base/map.h"

struct api {
    enum role role;
    const char *names; /* "module.{a,b}" stands for "module.a module.b" */
};

#define HTTP_VERBS "get,post,put,patch,delete,head,request"

static const struct api functions[] = {
    {ROLE_ENVIRONMENT, "os.{environ,environb} process.env Bun.env Deno.env"},
    {ROLE_GETENV, "os.getenv os.environ.{get,pop,setdefault} Deno.env.get"},
    {ROLE_TEMPORARY, "tempfile.{NamedTemporaryFile,mktemp,mkdtemp,gettempdir} os.tmpdir fs.mkdtempSync"},
    {ROLE_HOME, "pathlib.Path.home Path.home os.homedir"},
    {ROLE_READ,
     "fs.{readFile,readFileSync,createReadStream,readJson,readJsonSync} Bun.file Deno.{readTextFile,readFile} "
     "dotenv.dotenv_values sqlite3.connect"},
    {ROLE_OPEN, "tarfile.open zipfile.ZipFile open io.open codecs.open aiofiles.open fs.createWriteStream"},
    {ROLE_LIST, "os.{listdir,walk,scandir} glob.{glob,iglob} fs.{readdir,readdirSync}"},
    {ROLE_INPUT, "input sys.{argv,stdin} process.{argv,stdin}"},
    {ROLE_REQUEST, "flask.request.{args,form,json,data,values,get_json,get_data}"},
    {ROLE_IDENTITY,
     "socket.{gethostname,getfqdn} platform.{node,uname} getpass.getuser os.{getlogin,uname,hostname,userInfo}"},
    {ROLE_STORE, "document.cookie browser_cookie3.{load,chrome,firefox}"},

    {ROLE_SEND, "requests.{" HTTP_VERBS "} httpx.{" HTTP_VERBS ",stream} aiohttp.{" HTTP_VERBS "} urllib3.request "
                "urllib.request.{urlopen,Request} urllib2.{urlopen,Request} urllib.urlopen "
                "fetch node-fetch undici.{fetch,request} axios axios.{" HTTP_VERBS "} got got.{" HTTP_VERBS "} "
                "request.post superagent.{get,post} http.{get,request} https.{get,request} navigator.sendBeacon"},
    {ROLE_CONNECT, "socket.{socket,create_connection} http.client.{HTTPConnection,HTTPSConnection} "
                   "smtplib.{SMTP,SMTP_SSL} ftplib.{FTP,FTP_TLS} websocket.create_connection websockets.connect "
                   "net.{Socket,connect,createConnection} tls.connect dgram.createSocket WebSocket ws XMLHttpRequest"},
    {ROLE_LOOKUP, "socket.{gethostbyname,gethostbyname_ex,getaddrinfo} dns.resolver.{resolve,query} "
                  "dns.{lookup,resolve,resolve4,resolveTxt}"},
    {ROLE_SHELL,
     "os.{system,popen} subprocess.{run,call,check_call,check_output,Popen,getoutput,getstatusoutput} "
     "asyncio.create_subprocess_shell pty.spawn child_process.{exec,execSync} shelljs.exec Bun.{spawn,spawnSync}"},
    {ROLE_SPAWN, "child_process.{spawn,spawnSync,execFile,execFileSync} execa asyncio.create_subprocess_exec"},
    {ROLE_EVAL, "eval exec Function vm.{runInThisContext,runInNewContext,runInContext,Script}"},
    {ROLE_RUN_FILE, "runpy.run_path execfile child_process.fork os.startfile"},
    {ROLE_DESERIALISE, "pickle.{load,loads} cPickle.loads dill.{load,loads} yaml.unsafe_load jsonpickle.decode "
                       "node-serialize.unserialize"},
    {ROLE_WRITE, "fs.{writeFile,writeFileSync,appendFile,appendFileSync,outputFile} Bun.write Deno.writeTextFile"},
    {ROLE_COPY,
     "shutil.{copy,copy2,copyfile,copytree,move} os.{rename,replace} fs.{copyFile,copyFileSync,cpSync,renameSync}"},
    {ROLE_DELETE, "shutil.rmtree fs.{rm,rmSync,rmdirSync,remove,removeSync} rimraf rimraf.sync"},
    {ROLE_DOWNLOAD_TO, "urllib.request.urlretrieve urllib.urlretrieve"},

    {ROLE_SAME, "str String bytes bytearray list sorted dict compile pathlib.{Path,PurePath} Path os.fspath "
                "os.path.{expanduser,expandvars,abspath,realpath,normpath} path.normalize util.promisify shlex.split "
                "textwrap.dedent URL Object.freeze Promise.resolve"},
    {ROLE_JOIN_PATH, "os.path.join path.{join,resolve} path.posix.join urllib.parse.urljoin"},
    {ROLE_BASE64, "base64.{b64decode,urlsafe_b64decode,standard_b64decode,decodebytes} binascii.a2b_base64 atob"},
    {ROLE_BASE32, "base64.b32decode"},
    {ROLE_HEX, "bytes.fromhex bytearray.fromhex binascii.{unhexlify,a2b_hex} base64.b16decode"},
    {ROLE_DECODE, "base64.{b85decode,a85decode} zlib.{decompress,inflateSync,gunzipSync,unzipSync,inflateRawSync} "
                  "gzip.decompress bz2.decompress lzma.decompress marshal.loads crypto.createDecipheriv unescape"},
    {ROLE_CHARACTERS, "chr String.{fromCharCode,fromCodePoint}"},
    {ROLE_BUFFER, "Buffer Buffer.from buffer.Buffer.from codecs.decode"},
    {ROLE_FORGET,
     "len int float bool isinstance type print parseInt parseFloat Number Boolean console.{log,error,warn} "
     "os.path.{exists,isfile,isdir,getsize,getmtime,basename} path.basename fs.{existsSync,statSync} "
     "hashlib.{sha256,sha1,md5,sha512} hmac.new crypto.{createHash,createHmac} Object.keys jwt.{encode,sign} "
     "jsonwebtoken.sign shlex.quote"},
    {ROLE_IMPORT, "require import __import__ importlib.import_module module.require process.mainModule.require"},
    {ROLE_REFLECT, "getattr Reflect.get"},
    {ROLE_CLIENT,
     "requests.{Session,session} httpx.{Client,AsyncClient} aiohttp.ClientSession urllib3.PoolManager axios.create"},
    {ROLE_PROMISE, "Promise"},
    {ROLE_REPEAT, "setInterval"},
};

static const struct api programs[] = {
    {ROLE_ENVIRONMENT, "printenv"},
    {ROLE_IDENTITY, "whoami hostname id uname"},
    {ROLE_LIST, "ls find"},
    {ROLE_CLIPBOARD, "pbpaste xclip xsel wl-paste"},
    {ROLE_TEMPORARY, "mktemp"},
    {ROLE_READ, "cat head tail strings less more gzip bzip2 xz od hexdump sort uniq tr fold dd gpg"},
    {ROLE_FILTER, "grep egrep rg awk sed cut jq yq"},
    {ROLE_PACK, "tar zip"},
    {ROLE_BASE64, "base64 openssl"},
    {ROLE_BASE32, "base32"},
    {ROLE_HEX, "xxd"},
    {ROLE_DECODE, "rev gunzip zcat uudecode"},
    {ROLE_PRINT, "echo printf"},
    {ROLE_TEE, "tee"},
    {ROLE_COPY, "cp mv install ln"},
    {ROLE_DELETE, "rm shred"},
    {ROLE_HTTP, "curl wget http https xh"},
    {ROLE_SOCKET, "nc ncat netcat socat telnet ssh mail sendmail mutt"},
    {ROLE_REMOTE_COPY, "git scp rsync rclone gsutil aws"},
    {ROLE_LOOKUP, "dig nslookup host ping"},
    {ROLE_INTERPRETER,
     "sh bash zsh dash ksh python python2 python3 node bun deno tsx perl ruby php osascript pwsh powershell"},
    {ROLE_EVAL, "eval"},
    {ROLE_SOURCE, "source ."},
    {ROLE_WRAPPER, "sudo doas env nohup exec time timeout nice setsid xargs command stdbuf caffeinate $"},
    {ROLE_READ_LINE, "read"},
    {ROLE_SCHEDULE, "crontab"},
    {ROLE_PACKAGES, "npm npx pnpm yarn bunx pip pip3 pipx uv uvx brew cargo go gem"},
    {ROLE_FORGET, "wc sha256sum shasum md5sum stat file basename"},
    {ROLE_BUILTIN,
     "cd set shift exit return true false : test [ [[ trap wait local export unset alias type pwd break continue "
     "getopts let umask pushd popd shopt mapfile readarray kill hash ulimit then else fi do done esac in"},
};

struct index {
    struct arena *arena; /* lives as long as the process */
    struct map names;
};

static enum role look_up(struct index *index, const struct api *table, size_t count, struct slice name)
{
    for (size_t i = index->arena ? count : 0; i < count; i++) {
        index->arena = index->arena ? index->arena : arena_open();
        for (struct slice rest = slice_of(table[i].names), word, module, members, member;
             slice_next_word(&rest, " ", &word);) {
            if (!slice_cut(word, '{', &module, &members))
                map_put(index->arena, &index->names, word, &table[i]);
            while (slice_next_word(&members, ",}", &member))
                map_put(index->arena, &index->names,
                        slice_of(arena_printf(index->arena, "%.*s%.*s", SLICE_ARGS(module), SLICE_ARGS(member))),
                        &table[i]);
        }
    }
    const struct api *api = map_get(&index->names, name);
    return api ? api->role : ROLE_NONE;
}

enum role apis_function(struct slice name)
{
    static struct index index;
    return look_up(&index, functions, COUNT_OF(functions), name);
}

enum role apis_program(struct slice name)
{
    static struct index index;
    return look_up(&index, programs, COUNT_OF(programs), name);
}
