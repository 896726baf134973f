#include "tests/faults/failing_allocator.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace joyride::testing {
namespace {

std::atomic<std::int64_t> allocations_until_failure;
std::atomic<std::int64_t> failures_left;
thread_local bool is_test_thread = false;

bool allocation_must_fail() {
  return failures_left > 0 && !is_test_thread && --allocations_until_failure <= 0 && failures_left-- > 0;
}

}  // namespace

AllocationFailure::AllocationFailure(std::int64_t first, std::int64_t count) {
  is_test_thread = true;
  allocations_until_failure = first;
  failures_left = count;
}

AllocationFailure::~AllocationFailure() {
  failures_left = 0;
}

bool AllocationFailure::has_struck() {
  return allocations_until_failure <= 0;
}

}  // namespace joyride::testing

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return joyride::testing::allocation_must_fail() ? nullptr : std::malloc(size);
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) {
    return memory;
  }
  throw std::bad_alloc();
}

// Not inlined, or GCC takes `free` for a mismatch with `new`.
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
  operator delete(memory);
}
