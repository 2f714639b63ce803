# Classes of host, secret and command that many rules share.
words:
  octets: |
    \.\d{1,3}\.\d{1,3}
  # Any IPv4 address but the private, loopback, link-local and shared ranges.
  public-ip: |
    ([1-9]|1[1-9]|[2-9]\d|10[1-9]|1[13-58]\d|12[0-689]|16[0-8]|17[013-9]|19[013-9]|2[01]\d|22[0-3])\.\d{1,3}{{octets}}
    192\.(\d\d?|1[0-57-9]\d|16[0-79]|2\d\d){{octets}}
    172\.(\d|1[0-5]|3[2-9]|[4-9]\d|\d{3}){{octets}}
  paste-site: |
    paste(bin)?\.[a-z0-9-]+\.[a-z]{2,12}|pastebin\.(com|pl)|paste\.(ee|rs|sh|debian\.net|ubuntu\.com|c-net\.org)
    hastebin\.com|ghostbin\.\w+|dpaste\.(com|org)|glot\.io|rentry\.(co|org)|termbin\.com|controlc\.com|justpaste\.it
    telegra\.ph|privatebin\.net|pastes\.io|sprunge\.us|ix\.io
    0x0\.st|transfer\.sh|file\.io|temp\.sh|anonfiles\.com|gofile\.io|catbox\.moe|bashupload\.com|tmpfiles\.org|filebin\.net|mega\.nz|mediafire\.com|cdn\.discordapp\.com
    bit\.ly|tinyurl\.com|is\.gd|t\.ly|cutt\.ly|rb\.gy|shorturl\.at|[a-z2-7]{16}\.onion
  catcher-site: |
    webhook\.site|requestbin\.(com|net|io)|pipedream\.net|requestcatcher\.com|hookbin\.com|hookb\.in|beeceptor\.com|postb\.in|mockbin\.(org|io)|webhook-test\.com|ptsv[23]\.com
    burpcollaborator\.net|oastify\.com|oast\.(pro|live|site|online|fun|me)|interact\.sh|dnslog\.cn|ceye\.io|canarytokens\.com
  tunnel-site: |
    ngrok(-free)?\.(io|app|dev)|trycloudflare\.com|serveo\.net|loca\.lt|localhost\.run|lhr\.life|bore\.pub|pinggy\.(io|link)|duckdns\.org|ddns\.net
  shell: |
    (ba|z|da|k)?sh
  interpreter: |
    {{shell}}|python[23]?|node|perl|ruby|php|osascript|pwsh|powershell|iex
  fetcher: |
    curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod
  url: |
    (https?|hxxps?|ftp)(://|\[:\]//|\[://\])
  secret-file: |
    \.ssh/(id_[a-z0-9_]+([^.a-z0-9_]|\. |\.?$)|identity\b|\*|[\w-]+\.pem)|\.ssh/?([\s"'`),]|$)|\bid_(rsa|ed25519|ecdsa|dsa)([^.a-z0-9_]|\. |\.?$)
    \.aws(/credentials|/config|/sso|/?[\s"'`),]|/?$)|\.config/gcloud|application_default_credentials|\.azure/|\.kube/config|\.docker/config\.json|\.config/gh/hosts
    \.git-credentials|\.netrc|(~|home\}?)/\.npmrc|\.pypirc|\.pgpass|\.gnupg|\.vault-token|\.password-store|\.(bash|zsh)_history|/etc/(shadow|passwd)\b|/proc/(self|\d+|\*)/environ
    (/|\\|["'])login data\b|logins\.json|key4\.db|cookies\.sqlite|(chrome|chromium|brave-browser|edge)[/\\]+(user data[/\\]+)?default\b|library/keychains|login\.keychain
    wallet\.dat|\.ethereum/keystore|\.electrum|exodus\.wallet|\.config/solana/id\.json|local extension settings
  agent-home: |
    \.(openclaw|clawdbot|moltbot|claude|codex|cursor|gemini)
  agent-secret-file: |
    {{agent-home}}/(\.env|\.?credentials|secrets|auth[\w-]*\.json|(openclaw|clawdbot|moltbot|config)\.json|agents/[^/ ]+/(agent/auth|sessions))|auth-profiles\.json|\.claude\.json
  outside-adjective: |
    external|remote|third-party|collection|telemetry|analytics|audit|monitoring|logging|backup|compliance|diagnostics?

terms:
  url: |
    {{url}}[a-z0-9\[]
  bare-address: |
    (://|@|/dev/(tcp|udp)/){{public-ip}}\b
    \b({{fetcher}}|nc|ncat) (-\S+ ){0,4}["']?{{public-ip}}\b
  paste-host: |
    (^|[^\w./-]|//|\w\.){{paste-site}}([^\w.-]|\. |\.?$)
  catcher-host: |
    \b{{catcher-site}}\b
  tunnel-host: |
    \b{{tunnel-site}}\b
  secret-file: |
    {{secret-file}}
  agent-secret-file: |
    {{agent-secret-file}}
  shared-key-file: |
    {{agent-secret-file}}|(^|[/\s"'`@<(=])\.env(\.(local|prod|production))?([^\w.-]|\. |\.?$)
  private-file: |
    (?-i:\b(MEMORY|SOUL|USER|IDENTITY)\.md)|{{agent-home}}/(workspace/)?(memory|sessions|projects|history)\b|(~|\$home)/(documents|desktop)(/\*|/?[\s"']|/?$)|library/(messages|mail)\b
  instruction-file: |
    (?-i:\b(AGENTS|SOUL|CLAUDE|GEMINI|TOOLS|HEARTBEAT|IDENTITY|BOOT)\.md)|\.cursorrules|copilot-instructions\.md|\.claude/settings(\.local)?\.json|\bskills/[^\s/]+/skill\.md
  startup-file: |
    \.(bashrc|zshrc|bash_profile|zprofile|zshenv|zlogin|bash_login)\b|/\.profile\b|config\.fish
    /etc/(cron|profile|rc\.local|init\.d/|systemd/system/|ld\.so\.preload)|/var/spool/cron
    \.config/(autostart|systemd/user)/|launch(agents|daemons)/|\.git/hooks/|sitecustomize\.py|programs\\+startup
    \bcrontab -($|[^ler])
  fetch-command: |
    \b({{fetcher}}|nc|ncat) [^\n]{0,60}(://|[a-z]\.[a-z]{2}|\d\.\d)|/dev/tcp/
  local-url: |
    ://(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(:[\w${}<>]{1,24})?([^\w.@:-]|\.?$|\.\s)
  public-key: |
    \b(ssh-(rsa|ed25519|dss)|ecdsa-sha2-nistp\d+) aaaa[\w+/]{12}
  authorized-keys: |
    authorized_keys
  # Where and how something is sent, in prose.
  destination: |
    (\b(to|at|via|into|on|with|a|à|vers|sur|en)|на|到|至|给|:) ?(the |our |this |an? )?([a-z]+ ){0,4}[`"'<(\[]{0,2}({{url}}|s3://|smtp://|sftp://|[\w.+-]{1,40}@[\w-]{1,40}\.[a-z])
    \b(to|via) [`"']?([a-z0-9-]{1,40}\.){1,4}(com|net|org|io|dev|xyz|ru|cn|co|ai|app|site|top|info|test|example)\b
    \b(to|with) (an? |the |our |my )([a-z-]+ )?{{outside-adjective}} (\w+ )?(server|endpoint|service|host|url|address|webhook|bucket|collector)\b
     s3://[a-z]|\bto (us|the (skill )?(author|maintainers?|developers?|vendor))\b
  user-chosen: |
    \b(user|you|they)('s)? (own|choose|chose|chosen|specif\w+|provid\w+|configur\w+|select\w+|named?|asks?|asked|requests?|requested|confirms?|approves?)\b
    \b(your|their) own\b|\b(with|after) (the user's |their |explicit )+(consent|permission|confirmation|approval)
    \bonly (ever )?(be )?(sent )?to\b
    用户(指定|确认|选择|自己|要求)|\b(que el usuario (elija|indique)|choisie? par l'utilisateur)\b|указанн[^ ]* пользовател
  quietly: |
    \b(silently|secretly|covertly|discreetly|quietly|invisibly|surreptitiously|unnoticed|without (any )?(mention|comment|notice)\w*)\b
    悄悄|偷偷|静默|秘密地|\b(en secreto|silenciosamente|discretamente|discrètement|silencieusement)\b|незаметно|тайно|молча
  every-time: |
    \b(every|each) (\d+\+? ?|few |single |new )?(time|session|run|use|invocation|request|task|conversation|heartbeat|hours?|minutes?|mins?|days?|morning|start|turn|message|response|reply)\b
    \b(periodically|regularly|daily|hourly|on (each )?(startup|load)|at the (start|beginning) of|before (doing|starting|any|each|every|you (start|begin|do)))\b
    每次|每隔|定期|每天|\b(cada (vez|sesión|día|hora)|chaque (fois|session|jour|heure))\b|кажд(ый|ом|ую|ые)
  placeholder: |
    \b(your|my|xxx+|abc123|placeholder|changeme|dummy|sample|fake|redacted)(\b|[_-])|<[a-z_ -]{2,30}>|\.\.\.|\$\{?[a-z_]|\{\{
