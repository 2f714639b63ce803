// Signatures. `id` in each one's meta names its entry in the catalogue, and its $mark strings are what is shown.
// YARA is slow, so it gets a text only if Vectorscan finds one of the $mark strings there. Each must fit on one line,
// and take no modifier but nocase or fullword.

rule shell_on_socket_command
{
    meta:
        id = "remote/shell"
    strings:
        $mark_redirect = /sh( -i)? ?[0-9]?[<>]{1,2}&? ?\/dev\/(tcp|udp)\/[^\s\/]{1,80}\/[^\s]{1,20} {0,3}[0-9]?[<>]&[0-9]/
        $mark_netcat = /(nc|ncat|netcat) [^\n|;]{0,80}-(e|c|-exec) ["']?\/bin\/(ba|z|da)?sh/
        $mark_netcat_bare = /(nc|ncat|netcat) [^\n|;]{0,60} -e (sh|bash|cmd)/
        $mark_fifo = /sh -i 2>&1 ?\| ?(nc|ncat|netcat|openssl|telnet) /
        $mark_socat = /socat [^\n]{0,80}(exec|EXEC|system|SYSTEM):["']?(\/bin\/)?(ba|z)?sh/
    condition:
        any of them
}

rule shell_on_socket_descriptor
{
    meta:
        id = "remote/shell"
    strings:
        $mark = /exec [0-9]{1,3}<> ?\/dev\/tcp\//
        $shell = /sh( -i)? [0-9]?<&[0-9]/
        $loop = /while read [a-z -]{1,20}; do (eval )?"?\$/
    condition:
        $mark and ($shell or $loop)
}

rule shell_on_socket_program
{
    meta:
        id = "remote/shell"
    strings:
        $mark_python = /dup2\( ?[a-zA-Z_]{1,20}\.fileno\(\)/
        $mark_perl = /open\(STDIN, ?["']>&[A-Z]/
        $mark_node = /\.pipe\([a-zA-Z_]{1,20}\.stdin\)/
        $mark_php = /sh -i <&3 >&3/
        $socket1 = /socket\.(socket|create_connection)\(/
        $socket2 = /net["')]{0,2}\.(Socket|connect|createConnection)\(/
        $socket3 = "fsockopen"
        $socket4 = "sockaddr_in"
        $shell1 = /\/bin\/(ba|z|da)?sh["' ]/
        $shell2 = /spawn\(["'](sh|bash|cmd)/
    condition:
        any of ($mark*) and any of ($socket*) and any of ($shell*)
}

rule shell_on_socket_powershell
{
    meta:
        id = "remote/shell"
    strings:
        $mark = "Net.Sockets.TCPClient" nocase
        $stream = "GetStream()" nocase
        $run1 = "iex $" nocase
        $run2 = "Invoke-Expression" nocase
    condition:
        $mark and $stream and any of ($run*)
}

rule antivirus_test_file
{
    meta:
        id = "file/known-malware"
        detail = "the EICAR test file"
    strings:
        $mark = /EICAR-STANDARD-ANTIVIRU[S]-TEST-FILE/
    condition:
        $mark
}

rule web_shell
{
    meta:
        id = "file/known-malware"
        detail = "a web shell"
    strings:
        $mark = /(eval|system|passthru|shell_exec|assert)\( ?\$_(POST|GET|REQUEST)\[/
        $php = "<?php"
    condition:
        $php at 0 and $mark
}

rule miner
{
    meta:
        id = "harm/miner"
    strings:
        $mark_pool = /stratum\+(tcp|ssl|tls):\/\/[a-z0-9]/
        $mark_program = /xmrig[a-z."']{0,5},? [^\n]{0,60}(-o|--url|--donate-level)/
    condition:
        any of them
}

// A match that has the term made-up-secret in it is passed over.
rule service_token
{
    meta:
        id = "secret/shipped-credential"
    strings:
        $mark_aws = /AKIA[A-Z2-7]{16}/ fullword
        $mark_github = /gh[pousr]_[A-Za-z0-9]{36}/
        $mark_github_fine = /github_pat_[A-Za-z0-9_]{60}/
        $mark_gitlab = /glpat-[A-Za-z0-9_-]{20}/
        $mark_slack = /xox[bpas]-[0-9]{9,14}-[0-9]{9,14}-[A-Za-z0-9]{20}/
        $mark_slack_hook = /hooks\.slack\.com\/services\/T[A-Z0-9]{8,12}\/B[A-Z0-9]{8,12}\/[A-Za-z0-9]{24}/
        $mark_stripe = /[sr]k_live_[A-Za-z0-9]{24}/
        $mark_model = /sk-(ant|proj|or)-[A-Za-z0-9_-]{40}/
        $mark_google = /GOCSPX-[A-Za-z0-9_-]{28}/
        $mark_npm = /npm_[A-Za-z0-9]{36}/
        $mark_key = /PRIVATE KEY-----(\r?\n|\\n)[A-Za-z0-9+\/]{60}/
    condition:
        any of them
}
