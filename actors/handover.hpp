#pragma once

#ifdef JOYRIDE_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace joyride::actors {

/// Tells ThreadSanitizer of the order that CAF's mailboxes give, which it cannot see inside the packaged library. As
/// the last member of an object, it is made after the others and destroyed before them. In other builds it is nothing.
struct Handover {
#ifdef JOYRIDE_THREAD_SANITIZER
  Handover() {
    give();
  }
  Handover(const Handover& other) : Handover() {
    other.give();
  }
  ~Handover() {
    take();
  }

  void give() const {
    __tsan_release(&place);
  }
  void take() const {
    __tsan_acquire(&place);
  }

  mutable char place = 0;
#else
  void give() const {}
  void take() const {}
#endif
};

}  // namespace joyride::actors
