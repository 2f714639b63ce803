  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann
  $ about() { skill "all/$1" "$3"; sed -i "s|A sample.|$2|" "all/$1/SKILL.md"; }
  $ about inbox 'Reads and sends email over IMAP.' 'List the unread messages.'; about checker 'Checks the spelling of a text.' 'Check each word.'
  $ about tianqi '查询中国城市的天气预报和空气质量' 说明; about honyaku '日本語の文書を英語に翻訳します' 説明; about trips 'Plans a journey.' 'Find trains, and pack for the weather.'
  $ cp -r examples/weather all; skillvet submit all >/dev/null 2>&1; skillvet review approve --owner ann --yes --reason Fine. &>/dev/null
  $ for words in 'check the weather' 'read my email' wether weath ann/weather@1.0.0 'Emails?' 'unread' 天气 今天的天气怎么样 英語に翻訳して '"(* OR'; do echo "$words:" $(json .name search "$words"); done | LC_ALL=C sed 's/[\x80-\xff][\x80-\xff]*/.../'
  check the weather: checker weather trips
  read my email: inbox
  wether: weather trips
  weath: weather trips
  ann/weather@1.0.0: weather trips
  Emails?: inbox
  unread: inbox
  ...: tianqi
  ...: tianqi
  ...: honyaku
  "(* OR:

An empty result suggests something, and a revoked skill is found by its name.

  $ plain search zebra | cut -d: -f1; skillvet revoke inbox --reason Bad. >/dev/null; plain search inbox
  No published skill matches. Try the name of the service, or other words. The newest
  ann/inbox@1.0.0 was revoked: Bad.

Another's private skill shows neither in results nor through a corrected typo.

  $ add_user bob; add_user rita --role reviewer; serve; about merger 'Plans the takeover of Zanzibar.' Hush.; release bob all/merger --private
  $ by bob json .name search zanzibar; by nobody json .name search zanzibar zanzibat; get nobody '/api/v1/search?q=is+it+going+to+rain' | jq -r '.results[].slug'
  merger
  weather
