# What apis.yaml is for Python and JavaScript, for the languages that have a table of their own. A name that starts with a
# dot is a method of any object. PowerShell's and PHP's are in lower case.
tables:
  powershell_functions:
    - [environment, "env: environment.getenvironmentvariables"]
    - [getenv, environment.getenvironmentvariable]
    - [temporary, "new-temporaryfile io.path.{gettempfilename,gettemppath}"]
    - [read, "get-content gc cat type import-csv import-clixml io.file.{readalltext,readallbytes,readalllines,openread} io.streamreader"]
    - [list, get-childitem gci ls dir]
    - [input, $args $input read-host console.in]
    - [identity, "net.dns.gethostname environment.{username,machinename}"]
    - - send
      - >-
        invoke-webrequest invoke-restmethod iwr irm send-mailmessage
        .{downloadstring,downloaddata,uploadstring,uploaddata,uploadvalues,getstringasync,getbytearrayasync,postasync}
    - [connect, "net.sockets.{tcpclient,udpclient} net.webrequest.create net.httpwebrequest.create"]
    - [lookup, "resolve-dnsname net.dns.{gethostentry,gethostaddresses}"]
    - [spawn, start-process saps start diagnostics.process.start]
    - [eval, invoke-expression iex scriptblock.create add-type reflection.assembly.load .invokescript]
    - [run-file, invoke-item ii]
    - [write, "set-content add-content sc ac out-file io.file.{writealltext,writeallbytes,writealllines,appendalltext}"]
    - [copy, copy-item move-item cp copy mv compress-archive]
    - [delete, remove-item rm del ri rmdir]
    - [download-to, start-bitstransfer .downloadfile]
    - [same, "write-output echo out-string resolve-path convert-path get-item .{getstring,getbytes}"]
    - [join-path, join-path io.path.combine]
    - [base64, convert.frombase64string]
    - [characters, char]
    - [forget, "test-path write-host write-verbose write-warning write-error get-filehash measure-object out-null"]
    - [filter, select-string sls select-object select where-object where]
    - [import, import-module ipmo]

  ruby_functions:
    - [environment, ENV]
    - [getenv, ENV.fetch]
    - [temporary, Dir.mktmpdir Dir.tmpdir Tempfile Tempfile.create]
    - [home, Dir.home]
    - [read, "File.{read,binread,readlines,foreach} IO.{read,binread,readlines,foreach} YAML.load_file"]
    - [open, File File.open]
    - [open-or-fetch, open]
    - [list, "Dir.{glob,children,entries,each_child}"]
    - [input, ARGV ARGF STDIN $stdin gets]
    - [identity, Socket.gethostname Etc.getlogin]
    - - send
      - >-
        URI.open OpenURI.open_uri Net.HTTP.{get,get_response,post,post_form,put} HTTParty.{get,post,put,patch}
        Faraday.{get,post,put,patch} RestClient.{get,post,put,patch} HTTP.{get,post,put} Excon.{get,post}
    - [connect, "Net.HTTP Net.HTTP.start Net.SMTP.start Net.FTP.open TCPSocket TCPSocket.open Faraday"]
    - [lookup, Resolv.getaddress]
    - [shell, "` IO.popen"]
    - [command, "system exec spawn Process.spawn PTY.spawn Open3.{capture2,capture2e,capture3,popen2,popen3}"]
    - [eval, "eval instance_eval class_eval .{eval,instance_eval,class_eval,module_eval}"]
    - [deserialise, Marshal.load YAML.unsafe_load]
    - [write, "File.{write,binwrite} IO.{write,binwrite}"]
    - [copy, "FileUtils.{cp,cp_r,mv,copy} File.rename"]
    - [delete, "FileUtils.{rm_rf,rm_r,remove_dir}"]
    - [same, "URI URI.parse String Pathname File.{expand_path,realpath,absolute_path}"]
    - [join-path, File.join URI.join]
    - [base64, "Base64.{decode64,strict_decode64,urlsafe_decode64}"]
    - [decode, Zlib.inflate Zlib.Inflate.inflate Zlib.gunzip]
    - [forget, "puts print p warn File.{exist?,file?,directory?,size,basename} Digest.SHA256.hexdigest Shellwords.escape"]
    - [import, require require_relative load]
    - [repeat, loop]

  php_functions:
    - [environment, $_ENV]
    - [getenv, getenv]
    - [temporary, tempnam sys_get_temp_dir tmpfile]
    - [read-or-fetch, file_get_contents file readfile]
    - [open-or-fetch, fopen]
    - [read, parse_ini_file curlfile curl_file_create]
    - [list, glob scandir]
    - [input, $argv readline]
    - [request, $_GET $_POST $_REQUEST $_COOKIE]
    - [identity, gethostname php_uname get_current_user]
    - [send, mail]
    - [connect, curl_init fsockopen pfsockopen stream_socket_client]
    - [lookup, gethostbyname dns_get_record]
    - [shell, "` system exec shell_exec passthru popen proc_open"]
    - [spawn, pcntl_exec]
    - [eval, eval assert]
    - [deserialise, unserialize]
    - [write, file_put_contents]
    - [copy, copy rename]
    - [same, trim rtrim ltrim realpath strval]
    - [base64, base64_decode]
    - [hex, hex2bin]
    - [decode, gzinflate gzuncompress gzdecode str_rot13 openssl_decrypt]
    - [characters, chr]
    - [forget, strlen count isset empty file_exists is_file is_dir basename hash md5 sha1 intval escapeshellarg]
    - [import, include]

lists:
  # Methods, each with the name by which scanner/code/methods.c knows what it does.
  ruby_methods: |
    each=forEach each_line=forEach each_pair=forEach each_with_index=forEach collect=map select=filter gsub=replace
    sub=replace puts=write print=write chomp=strip to_s=toString freeze=copy dup=copy host=toString hostname=toString
    force_encoding=encode to_h=toObject to_hash=toObject to_a=toObject to_json=toObject inspect=toObject
    to_yaml=toObject body=read gets=read readline=read set_form_data=set merge=assign include?=includes empty?=test
    start_with?=startsWith key?=test
  powershell_methods: |
    tostring=toString tolower=toLowerCase readtoend=read readline=read writeline=write getstream=getStream
    getenumerator=items startswith=startsWith contains=includes
  # Functions whose first argument is such a method's object.
  php_methods: |
    fwrite=write fputs=write fread=read fgets=read stream_get_contents=read curl_exec=read strrev=reverse
    array_push=push
  # A cmdlet's parameters that stand for its first and its second argument, and those that take no value.
  powershell_first_parameters: |
    uri path literalpath filepath command typename typedefinition source smtpserver
  powershell_second_parameters: |
    value destination destinationpath inputobject argumentlist childpath
  powershell_switches: |
    raw force recurse append usebasicparsing useb nonewline wait nonewwindow passthru asbytestream compress file
    usedefaultcredentials skipcertificatecheck
