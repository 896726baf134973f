#include "runner/background_hasher.hpp"

namespace joyride::runner {
namespace {

void hash_file(PathNode& file) {
  file.hashed_content = workspace::content_digest(file.path);
  file.is_hashed = true;
}

}  // namespace

BackgroundHasher::BackgroundHasher() : thread_([this](const std::stop_token& stop) { work(stop); }) {}

void BackgroundHasher::add(PathNode& file) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(&file);
}

PathNode* BackgroundHasher::take() {
  const std::scoped_lock lock(mutex_);
  if (waiting_.empty()) {
    return nullptr;
  }
  auto* file = waiting_.front();
  waiting_.pop_front();
  return file;
}

void BackgroundHasher::work(const std::stop_token& stop) {
  // Waking this thread for each file would cost the command more than the hashing does.
  constexpr std::chrono::milliseconds pause(20);
  while (!stop.stop_requested()) {
    if (auto* file = take()) {
      hash_file(*file);
    } else {
      std::unique_lock lock(mutex_);
      stopping_.wait_for(lock, stop, pause, [] { return false; });
    }
  }
}

void BackgroundHasher::finish() {
  constexpr off_t cost_of_opening = 8 << 10;
  thread_ = {};
  off_t budget = 16 << 20;
  for (PathNode* file = nullptr; budget > 0 && (file = take()) != nullptr;) {
    hash_file(*file);
    budget -= file->before.data.st_size + cost_of_opening;
  }
}

}  // namespace joyride::runner
