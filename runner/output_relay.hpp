#pragma once

#include <mutex>
#include <thread>
#include <vector>

#include "policy/runner_messages.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::runner {

/// Passes the command's output on to our own stdout and stderr as it comes, and keeps a copy. The command finds its
/// streams as we found ours: merged or apart, and on a terminal or not.
class OutputRelay {
 public:
  /// What becomes of a stream that is a file. Node makes a pipe non-blocking, and then loses output that a file would
  /// have taken. Only the tracer can prevent that.
  enum class Files : bool { left_alone, piped };

  /// Throws Error if the pipes cannot be made.
  OutputRelay(std::size_t limit, Files files);

  /// The pipes that are still open, as /proc names them.
  std::vector<std::string> pipes();

  /// In the child.
  void become_output() const;
  /// In the parent.
  void start();
  void copy_window_size() const;

  /// Waits until all that the command wrote so far has been passed on. True if a process can still write.
  bool flush();
  /// Waits until every process has closed the streams.
  void await_end();
  /// Adds the output and the ending to the report. Gives the status to end with: a command whose stdout could not be
  /// written, as on a full disk, has not been told so, and would have failed.
  int conclude(int wait_status, policy::RunReport& report);

 private:
  struct Channel {
    workspace::Descriptor inlet;
    workspace::Descriptor outlet;
    workspace::Descriptor destination;
    std::string kept;
  };

  void relay();
  /// False once nothing is waiting.
  bool pass_on(Channel& channel);

  std::size_t limit_;
  std::mutex mutex_;
  std::vector<Channel> channels_;
  std::size_t size_ = 0;
  bool misses_a_stream_ = false;
  bool reader_left_ = false;
  bool lost_output_ = false;
  std::jthread thread_;
};

}  // namespace joyride::runner
