#pragma once

#include <filesystem>
#include <optional>

#include "hosts/json/search_client_codec.hpp"
#include "hosts/session/session_client.hpp"
#include "joyride/joyride.hpp"

namespace joyride::hosts {

/// Runs the searches of the command line: on the session's live index if it can, and otherwise here.
class Searcher {
 public:
  GlobResult run(GlobRequest request) { return run("search.glob", &Engine::glob, std::move(request)); }
  FindResult run(FindRequest request) { return run("search.find", &Engine::find, std::move(request)); }
  GrepResult run(GrepRequest request) { return run("search.grep", &Engine::grep, std::move(request)); }

 private:
  template <class Request, class Result>
  Result run(std::string_view method, Pending<Result> (Engine::*search)(Request), Request request) {
    if (session_) {
      try {
        auto remote = request;
        remote.scan.path = std::filesystem::current_path() / request.scan.path;
        remote.scan.cache = ScanCaching::live;
        Result result;
        decode_result(session_->call(method, encode_request(remote)), result);
        return result;
      } catch (const Error&) {
        // The path is outside the session, or its engine has gone. A bad request fails again below.
        session_.reset();
      }
    }
    return std::invoke(search, engine_ ? *engine_ : engine_.emplace(), std::move(request)).get();
  }

  std::optional<SessionClient> session_ = SessionClient::find();
  std::optional<Engine> engine_;
};

}  // namespace joyride::hosts
