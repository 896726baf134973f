#include "runner/one_command.hpp"

#include <fcntl.h>
#include <sys/resource.h>

#include <filesystem>

#include "runner/announcer.hpp"
#include "runner/caller_context.hpp"
#include "runner/launch.hpp"
#include "runner/recorded_run.hpp"
#include "workspace/filesystem_view.hpp"

namespace joyride::runner {
namespace {

using namespace std::chrono_literals;
using policy::RunAdvice;
using workspace::FrameSocket;

/// A live engine greets at once, and has a deadline of its own for its answer.
constexpr auto patience_for_greeting = 250ms;
constexpr auto patience_for_answer = 3s;

policy::RunRequest request_for(const Invocation& invocation, const std::string& program) {
  policy::RunRequest request{.task = invocation.task,
                             .line = invocation.line,
                             .argv = invocation.words,
                             .cwd = std::filesystem::current_path(),
                             .context = describe_context() + program,
                             .view = workspace::filesystem_view(),
                             .on_terminal = ::isatty(STDOUT_FILENO) != 0,
                             .obstacle = unprovable_descriptor()};
  for (char** assignment = environ; *assignment != nullptr; ++assignment) {
    request.environment.emplace_back(*assignment);
  }
  if (invocation.repeated) {
    request.must_run = {Reason::real_run_requested, "the line repeats it"};
  }
  return request;
}

[[noreturn]] void replay(const RunAdvice& advice) {
  const bool out_written = workspace::write_all(STDOUT_FILENO, advice.out);
  if (!out_written) {
    complain_of_write_error();
  }
  workspace::write_all(STDERR_FILENO, advice.err);
  ::_exit(out_written ? 0 : 1);
}

/// Returns if the command still has to run.
void consult_engine(const Invocation& invocation, const std::string& program) {
  // With a stream closed, the socket would take its number.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) {
      return;
    }
  }
  // Our buffers need more stack than a small program does.
  if (rlimit stack{}; ::getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_cur < (1 << 20)) {
    return;
  }
  auto engine = FrameSocket::connect(invocation.socket);
  if (!engine || !engine->send(policy::to_wire(request_for(invocation, program)), patience_for_greeting) ||
      engine->receive(patience_for_greeting) != policy::runner_greeting) {
    return;
  }
  const auto advice = policy::from_wire<RunAdvice>(engine->receive(patience_for_answer).value_or(""));
  if (advice.action == RunAdvice::Action::replay) {
    if (advice.is_check && invocation.announcer > 0) {
      tell_announcer(invocation.announcer, advice.age);
    }
    replay(advice);
  }
  if (advice.action == RunAdvice::Action::run) {
    return;
  }
  const auto become = [&] {
    // A joyride-sh within the command must not replay what this trace has to see.
    ::unsetenv("JOYRIDE_SOCKET");
    become_command(invocation, program);
  };
  const auto report = [&](const policy::RunReport& run) {
    if (engine->send(policy::to_wire(run), patience_for_greeting)) {
      engine->receive(patience_for_answer);
    }
    engine.reset();
  };
  const pid_t outermost = ::getppid() == invocation.announcer ? invocation.announcer : ::getpid();
  (advice.is_check ? run_recorded : run_captured)({advice, become, report, ::getpgrp() == outermost});
}

}  // namespace

void run_one_command(const Invocation& invocation) {
  const auto program = find_program(invocation.words[0]);
  try {
    if (program && !invocation.socket.empty()) {
      consult_engine(invocation, *program);
    }
  } catch (const std::exception&) {
    // Whatever went wrong with the cache, the command has not started yet.
  }
  become_command(invocation, program);
}

}  // namespace joyride::runner
