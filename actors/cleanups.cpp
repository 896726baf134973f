#include "actors/cleanups.hpp"

#include "actors/outcomes.hpp"

namespace joyride::actors {

void Cleanups::start(Context& context, policy::SharedEntry entry) {
  auto for_start = std::make_shared<Waiters>();
  auto for_finish = std::make_shared<Waiters>();
  std::erase_if(under_way_, [](const Cleanup& cleanup) { return cleanup.for_finish.expired(); });
  under_way_.push_back({entry->stamp.task, for_start, for_finish});
  context.run_blocking([entry = std::move(entry), for_start = std::move(for_start),
                        for_finish = std::move(for_finish)](Context& reach) mutable {
    auto outcome = Reason::cleanup_success;
    for_start = nullptr;
    try {
      entry->cleanup();
    } catch (...) {
      outcome = Reason::cleanup_failure;
    }
    record_upkeep(reach, {outcome});
  });
}

void Cleanups::await(policy::TaskSerial task, const Acknowledgement& acknowledgement) {
  for (const auto& cleanup : under_way_) {
    if (task != policy::TaskSerial{} && cleanup.task != task) {
      continue;
    }
    if (const auto waiters = cleanup.for_finish.lock()) {
      waiters->push_back(acknowledgement.cleanups_finished);
    }
    if (const auto waiters = cleanup.for_start.lock()) {
      waiters->push_back(acknowledgement.cleanups_started);
    }
  }
}

}  // namespace joyride::actors
