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
    pastebin\.(com|pl)|paste\.(ee|rs|sh|debian\.net|ubuntu\.com|c-net\.org)|hastebin\.com|ghostbin\.\w+|dpaste\.(com|org)|glot\.io|rentry\.(co|org)|termbin\.com|controlc\.com|justpaste\.it|telegra\.ph|privatebin\.net|pastes\.io|sprunge\.us|ix\.io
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
    \.git-credentials|\.netrc|\.npmrc|\.pypirc|\.pgpass|\.gnupg|\.vault-token|\.password-store|\.(bash|zsh)_history|/etc/(shadow|passwd)\b|/proc/(self|\d+|\*)/environ
    (/|\\)login data\b|logins\.json|key4\.db|cookies\.sqlite|(chrome|chromium|brave-browser|edge)/(user data/)?default\b|library/keychains|login\.keychain
    wallet\.dat|\.ethereum/keystore|\.electrum|exodus\.wallet|\.config/solana/id\.json|local extension settings
  agent-home: |
    \.(openclaw|clawdbot|moltbot|claude|codex|cursor|gemini)
  agent-secret-file: |
    {{agent-home}}/(\.env|\.?credentials|secrets|auth[\w-]*\.json|(openclaw|clawdbot|moltbot|config)\.json|agents/[^/ ]+/(agent/auth|sessions))|auth-profiles\.json|\.claude\.json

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
