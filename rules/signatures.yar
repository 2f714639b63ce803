// Signatures. `id` in each one's meta names its entry in the catalogue, and its $mark strings are what is shown.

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
