# shellcheck shell=bash
# A real Kubernetes API server on loopback, for the checks of manifests. Source it after tools.sh, and call stop_api_server on exit.

api_server_folder=
api_server_processes=()

free_port() {
    node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log("" + s.address().port); s.close(); })'
}

# kubectl with an empty configuration, so that it can never reach a cluster of the user's. KUBE_NAMESPACE may name another namespace.
kube() {
    kubectl --kubeconfig /dev/null --cache-dir "$api_server_folder/cache" --server "https://127.0.0.1:$api_server_port" \
        --certificate-authority "$api_server_folder/apiserver.crt" --token "$api_server_token" \
        --namespace "${KUBE_NAMESPACE:-fusebox}" "$@"
}

start_api_server() {
    local tool folder store peer
    for tool in etcd kube-apiserver kubectl openssl node; do
        command -v "$tool" >/dev/null ||
            fail "These checks need $tool on the PATH; CONTRIBUTING.md says where to get it."
    done

    folder=$(mktemp -d)
    store=http://127.0.0.1:$(free_port)
    peer=http://127.0.0.1:$(free_port)
    api_server_folder=$folder
    api_server_port=$(free_port)
    api_server_token=$(openssl rand -hex 16)
    echo "$api_server_token,admin,admin,system:masters" >"$folder/tokens.csv"
    openssl genrsa -out "$folder/accounts.key" 2048 2>/dev/null

    etcd --data-dir "$folder/etcd" --listen-client-urls "$store" --advertise-client-urls "$store" \
        --listen-peer-urls "$peer" --initial-advertise-peer-urls "$peer" --initial-cluster "default=$peer" \
        >>"$folder/log" 2>&1 &
    api_server_processes+=($!)
    kube-apiserver --etcd-servers "$store" --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port "$api_server_port" \
        --cert-dir "$folder" --token-auth-file "$folder/tokens.csv" --authorization-mode RBAC \
        --endpoint-reconciler-type none --service-cluster-ip-range 10.0.0.0/24 --service-account-issuer fusebox \
        --service-account-key-file "$folder/accounts.key" --service-account-signing-key-file "$folder/accounts.key" \
        >>"$folder/log" 2>&1 &
    api_server_processes+=($!)

    local deadline=$((SECONDS + 120))
    until kube get --raw /readyz >/dev/null 2>&1; do
        if ((SECONDS > deadline)) || ! kill -0 "${api_server_processes[@]}"; then
            fail "The API server did not start: $(tail -n 20 "$folder/log")"
        fi
        sleep 0.5
    done
}

# Safe to call when none was started.
stop_api_server() {
    if ((${#api_server_processes[@]})); then
        kill -KILL "${api_server_processes[@]}" 2>/dev/null || true
        wait "${api_server_processes[@]}" 2>/dev/null || true
    fi
    [[ -z $api_server_folder ]] || rm -rf "$api_server_folder"
    api_server_folder=
    api_server_processes=()
}
