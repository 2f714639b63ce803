function __skillvet_words
    switch "$argv"
        case ''
            printf '%s\n' --help --version scan test explain declare submit status appeal withdraw import migrate review revoke rescan search info install list update uninstall report gate verify run secret workspace schedule template usage serve worker user tier model key trust log backup doctor
        case 'scan'
            printf '%s\n' --format --registry --jobs --fail-on --rules --osv --no-classifier --policy --baseline --from --all-versions --key-file --model --max-tokens --help
        case 'test'
            printf '%s\n' --format --registry --jobs --fail-on --rules --osv --policy --baseline --template --from --all-versions --key-file --model --max-tokens --help
        case 'explain'
            printf '%s\n' --format --registry --help
        case 'declare'
            printf '%s\n' --format --registry --help
        case 'submit'
            printf '%s\n' --format --registry --jobs --rules --osv --version --owner --private --no-wait --key-file --model --max-tokens --help
        case 'status'
            printf '%s\n' --format --registry --help
        case 'appeal'
            printf '%s\n' --format --registry --reason --help
        case 'withdraw'
            printf '%s\n' --format --registry --reason --help
        case 'import'
            printf '%s\n' --format --registry --jobs --rules --osv --owner --dry-run --from --all-versions --private --key-file --include --public --model --max-tokens --help
        case 'migrate'
            printf '%s\n' --format --registry --jobs --rules --osv --owner --dry-run --yes --undo --private --confine --key-file --include --public --model --max-tokens --help
        case 'review'
            printf '%s\n' list show diff claim unclaim approve reject request-changes ban unban --format --registry --verdict --tag --owner --rule --like --key --root-key --help
        case 'review list'
            printf '%s\n' --format --registry --state --verdict --tag --owner --rule --like --limit --help
        case 'review show'
            printf '%s\n' --format --registry --help
        case 'review diff'
            printf '%s\n' --format --registry --help
        case 'review claim'
            printf '%s\n' --format --registry --help
        case 'review unclaim'
            printf '%s\n' --format --registry --help
        case 'review approve'
            printf '%s\n' --format --registry --reason --allow --deny --verdict --tag --owner --rule --like --dry-run --yes --key --root-key --help
        case 'review reject'
            printf '%s\n' --format --registry --reason --verdict --tag --owner --rule --like --dry-run --yes --help
        case 'review request-changes'
            printf '%s\n' --format --registry --reason --verdict --tag --owner --rule --like --dry-run --yes --help
        case 'review ban'
            printf '%s\n' --format --registry --reason --dry-run --yes --help
        case 'review unban'
            printf '%s\n' --format --registry --help
        case 'revoke'
            printf '%s\n' --format --registry --reason --dry-run --yes --help
        case 'rescan'
            printf '%s\n' --format --registry --jobs --rules --osv --help
        case 'search'
            printf '%s\n' --format --registry --limit --help
        case 'info'
            printf '%s\n' --format --registry --help
        case 'install'
            printf '%s\n' --format --registry --yes --dir --force --confine --help
        case 'list'
            printf '%s\n' --format --registry --dir --help
        case 'update'
            printf '%s\n' --format --registry --dry-run --yes --dir --force --help
        case 'uninstall'
            printf '%s\n' --format --registry --dir --force --help
        case 'report'
            printf '%s\n' --format --registry --reason --help
        case 'gate'
            printf '%s\n' --format --registry --help
        case 'verify'
            printf '%s\n' --format --registry --help
        case 'run'
            printf '%s\n' --format --registry --template --dir --workspace --write --timeout --memory --detach --key-file --help
        case 'secret'
            printf '%s\n' set list remove rekey
        case 'secret set'
            printf '%s\n' --format --registry --dir --key-file --skill --help
        case 'secret list'
            printf '%s\n' --format --registry --skill --help
        case 'secret remove'
            printf '%s\n' --format --registry --key-file --skill --help
        case 'secret rekey'
            printf '%s\n' --format --registry --key-file --new-key-file --help
        case 'workspace'
            printf '%s\n' create list put get sync history prune delete
        case 'workspace create'
            printf '%s\n' --format --registry --key-file --help
        case 'workspace list'
            printf '%s\n' --format --registry --key-file --revision --help
        case 'workspace put'
            printf '%s\n' --format --registry --key-file --help
        case 'workspace get'
            printf '%s\n' --format --registry --key-file --revision --help
        case 'workspace sync'
            printf '%s\n' --format --registry --key-file --help
        case 'workspace history'
            printf '%s\n' --format --registry --key-file --help
        case 'workspace prune'
            printf '%s\n' --format --registry --key-file --keep --help
        case 'workspace delete'
            printf '%s\n' --format --registry --yes --key-file --help
        case 'schedule'
            printf '%s\n' add list remove logs tick
        case 'schedule add'
            printf '%s\n' --format --registry --template --dir --workspace --write --timeout --memory --key-file --every --cron --help
        case 'schedule list'
            printf '%s\n' --format --registry --help
        case 'schedule remove'
            printf '%s\n' --format --registry --help
        case 'schedule logs'
            printf '%s\n' --format --registry --help
        case 'schedule tick'
            printf '%s\n' --format --registry --detach --key-file --help
        case 'template'
            printf '%s\n' build list remove
        case 'template build'
            printf '%s\n' --format --registry --pip --npm --pip-index --npm-index --help
        case 'template list'
            printf '%s\n' --format --registry --help
        case 'template remove'
            printf '%s\n' --format --registry --help
        case 'usage'
            printf '%s\n' list cap --format --registry --user --help
        case 'usage list'
            printf '%s\n' --format --registry --user --help
        case 'usage cap'
            printf '%s\n' --format --registry --dir --requests --runs --cpu --bytes --help
        case 'serve'
            printf '%s\n' --format --registry --jobs --rules --osv --root-key --listen --url --tls-cert --tls-key --proxied --queue --lease --key-file --model --help
        case 'worker'
            printf '%s\n' --format --registry --jobs --rules --osv --key --queue --key-file --help
        case 'user'
            printf '%s\n' add list set rotate remove transfer
        case 'user add'
            printf '%s\n' --format --registry --role --force --tier --help
        case 'user list'
            printf '%s\n' --format --registry --help
        case 'user set'
            printf '%s\n' --format --registry --role --tier --help
        case 'user rotate'
            printf '%s\n' --format --registry --help
        case 'user remove'
            printf '%s\n' --format --registry --help
        case 'user transfer'
            printf '%s\n' --format --registry --help
        case 'tier'
            printf '%s\n' set list
        case 'tier set'
            printf '%s\n' --format --registry --submissions --sandbox-seconds --storage --model-tokens --requests --help
        case 'tier list'
            printf '%s\n' --format --registry --help
        case 'model'
            printf '%s\n' add list remove route test measure
        case 'model add'
            printf '%s\n' --format --registry --key --url --id --api --context --help
        case 'model list'
            printf '%s\n' --format --registry --help
        case 'model remove'
            printf '%s\n' --format --registry --help
        case 'model route'
            printf '%s\n' --format --registry --help
        case 'model test'
            printf '%s\n' --format --registry --key-file --help
        case 'model measure'
            printf '%s\n' --format --registry --jobs --key-file --max-tokens --help
        case 'key'
            printf '%s\n' list add rotate revoke protect export
        case 'key list'
            printf '%s\n' --format --registry --help
        case 'key add'
            printf '%s\n' --format --registry --root-key --role --public-key --passphrase --help
        case 'key rotate'
            printf '%s\n' --format --registry --root-key --public-key --passphrase --help
        case 'key revoke'
            printf '%s\n' --format --registry --reason --root-key --help
        case 'key protect'
            printf '%s\n' --format --registry --help
        case 'key export'
            printf '%s\n' --format --registry --help
        case 'trust'
            printf '%s\n' add list
        case 'trust add'
            printf '%s\n' --format --registry --force --help
        case 'trust list'
            printf '%s\n' --format --registry --help
        case 'log'
            printf '%s\n' list verify
        case 'log list'
            printf '%s\n' --format --registry --help
        case 'log verify'
            printf '%s\n' --format --registry --help
        case 'backup'
            printf '%s\n' --format --registry --help
        case 'doctor'
            printf '%s\n' --format --registry --help
        case '*'
            return 1
    end
end

function __skillvet_next
    set -l typed (commandline -opc)
    __skillvet_words $typed[2] $typed[3]; or __skillvet_words $typed[2]
end

complete -c skillvet -a '(__skillvet_next)'
