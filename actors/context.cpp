#include "actors/context.hpp"

#include "policy/secrets.hpp"

namespace joyride::actors {

void Context::run_blocking(std::function<void(Context&)> job) {
  submit([self = shared_from_this(), job = std::move(job)] {
    try {
      job(*self);
    } catch (...) {
      self->lost_job_ = true;
      self->report_exception();
      self->to_snapshot(StartOver{});
    }
  });
}

void Context::report_fault(const char* what) noexcept {
  constexpr auto pause = std::chrono::seconds(5);
  try {
    degraded_until_ = now() + pause;
    to_journal(Fault{policy::for_log(what)});
  } catch (...) {
    // The request that met the fault falls back all the same.
  }
}

void Context::report_exception() noexcept {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    report_fault("an allocation failed");
    trim_once();
  } catch (const std::exception& exception) {
    report_fault(exception.what());
  } catch (...) {
    report_fault("an exception of unknown type");
  }
}

// The trim needs memory too, so its own failure must not set off another.
void Context::trim_once() noexcept {
  constexpr auto pause = std::chrono::seconds(1);
  try {
    if (const auto time = now(); next_trim_.load() <= time) {
      next_trim_ = time + pause;
      to_lifecycle(StartTrim{true, nullptr});
    }
  } catch (...) {
    // The next failure tries again.
  }
}

bool Context::is_degraded() const {
  const Time until = degraded_until_;
  return until != Time::min() && now() < until;
}

}  // namespace joyride::actors
