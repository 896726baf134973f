#include "search/upkeep.hpp"

#include <malloc.h>
#include <sys/resource.h>

#include <future>
#include <thread>

namespace joyride::search {

void Upkeep::run(const std::stop_token& stop) {
  const auto work = [&] {
    // On Linux this sets the calling thread alone, and the threads that it starts. It cannot be undone.
    constexpr int lowest_priority = 19;
    ::setpriority(PRIO_PROCESS, 0, lowest_priority);
    // Otherwise it would keep the processor until the next tick.
    std::this_thread::yield();
    lease.bring_up_to_date(settings->git, stop);
    // A search may make the first scan sooner, and an index of this one would then be of no use.
    if (lease.base && scope != IndexScope::nothing) {
      lease.index =
          std::make_shared<const ContentIndex>(lease.index->advanced(*lease.current, scope, index_budget, stop));
      // Tables are turned through buffers as large as they are, which the allocator would keep.
      ::malloc_trim(0);
    }
  };
  try {
    std::async(std::launch::async, work).get();
    succeeded = true;
  } catch (const std::exception&) {
    succeeded = false;
  }
}

}  // namespace joyride::search
