#pragma once

#include <list>

#include "hosts/mcp/tool.hpp"

namespace joyride::hosts {

/// The Model Context Protocol's methods, for a server that has tools and nothing else. One thread dispatches.
class McpServer {
 public:
  /// The root is canonical.
  McpServer(Engine& engine, std::string root, std::vector<Tool> tools, std::string version);
  McpServer(const McpServer&) = delete;
  McpServer& operator=(const McpServer&) = delete;
  ~McpServer();

  void dispatch(const std::string& method, const Json& params, const Json& id, const Caller& caller);

 private:
  struct RunningCall {
    Json id;
    /// Expires with the answer.
    std::weak_ptr<std::stop_source> stop;

    void cancel() const;
  };

  Json answer_at_once(const std::string& method, const Json& params);
  Json describe_tools() const;
  void start_call(const Json& params, const Json& id, const Caller& caller);

  std::string root_;
  Service service_;
  TaskId task_{"mcp"};
  std::vector<Tool> tools_;
  std::string version_;
  std::list<RunningCall> calls_;
};

}  // namespace joyride::hosts
