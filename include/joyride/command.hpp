#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "joyride/config.hpp"
#include "joyride/decision.hpp"
#include "joyride/task.hpp"

namespace joyride {

enum class Tier : std::uint8_t { safe_readonly, verification, diagnostic_store_only, no_store };

struct Classification {
  Tier tier;
  /// The reason that a hit would carry, or the one that rules a hit out.
  Reason reason;
  std::string message;
  /// What a read-only command's result depends on.
  std::vector<std::string> depends_on;
};

/// One line for the shell, with an empty stdin.
struct Command {
  TaskId task;
  std::string line;
  /// Relative to the task's workspace.
  std::string cwd{};
  /// Laid over this process's environment.
  std::map<std::string, std::string> env{};
  /// If false, `env` is the whole environment.
  bool inherits_env = true;
};

struct CommandOutput {
  /// 128 plus the signal's number if one ended the command.
  int exit_code = 0;
  std::string out{};
  std::string err{};

  bool operator==(const CommandOutput&) const = default;
};

/// A host's own statement of what a check depends on. The engine adds git's HEAD, the manifests and lockfiles, the
/// program and the environment, and watches the named files itself.
struct SuppliedProof {
  /// By path, relative to the command's directory. Any hash function will do.
  std::map<std::string, std::string> file_hashes;
  std::string runtime_version;
  std::string tool_version;
};

enum class Stream : std::uint8_t { out, err };

struct ExecuteOptions {
  std::optional<Duration> timeout{};
  /// If set, it receives all the output as it comes, and the Execution holds none.
  std::function<void(Stream, std::string_view)> on_output{};
  /// Stops this command alone, as a cancel of its task would.
  std::stop_token stop{};
};

enum class Ending : std::uint8_t { exited, timed_out, cancelled };

struct Execution {
  CommandOutput output;
  Ending ending = Ending::exited;
  /// Output that is not streamed is cut after `most_collected_output` bytes of each stream.
  bool cut = false;
  /// One for each command in the line that was considered, and at least one.
  std::vector<Decision> decisions{};
};

inline constexpr ByteCount most_collected_output = mebibytes(64);

}  // namespace joyride
