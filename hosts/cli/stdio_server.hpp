#pragma once

#include "hosts/json/rpc_server.hpp"

namespace joyride::hosts {

/// Serves stdin and stdout until the input ends or a signal asks, and then shuts the engine down.
void serve_stdio(Engine& engine, RpcServer::Dispatch dispatch);

}  // namespace joyride::hosts
