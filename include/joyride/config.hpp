#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace joyride {

enum class ByteCount : std::uint64_t {};

constexpr ByteCount kibibytes(std::uint64_t count) {
  return ByteCount{count << 10};
}

constexpr ByteCount mebibytes(std::uint64_t count) {
  return ByteCount{count << 20};
}

enum class CacheKind : std::uint8_t { hot_execution, task_local, workspace_index, verification, scratch_artifact };

inline constexpr std::array cache_kinds{CacheKind::hot_execution, CacheKind::task_local, CacheKind::workspace_index,
                                        CacheKind::verification, CacheKind::scratch_artifact};

template <class T>
struct PerKind {
  std::array<T, cache_kinds.size()> values{};

  T& operator[](CacheKind kind) { return values.at(static_cast<std::size_t>(kind)); }
  const T& operator[](CacheKind kind) const { return values.at(static_cast<std::size_t>(kind)); }
};

struct Budgets {
  ByteCount total = mebibytes(32);
  ByteCount per_task = mebibytes(8);
  PerKind<ByteCount> per_kind{{mebibytes(4), mebibytes(8), mebibytes(12), mebibytes(8), mebibytes(8)}};
  /// For a value alone: its proof counts only towards the budgets above.
  ByteCount per_entry = kibibytes(512);
  ByteCount per_artifact = mebibytes(1);
  std::size_t artifact_count = 128;
  /// The share of the total that an emergency trim leaves.
  double emergency_target = 0.35;
  /// Apart from the total. Past it, grep reads the remaining files.
  ByteCount content_index = mebibytes(256);
};

enum class Mode : std::uint8_t { enabled, diagnostics_only, disabled };

/// The JOYRIDE_* variables can turn each of these down, never up.
struct Switches {
  Mode mode = Mode::enabled;
  bool command_reuse = true;
  bool verification_cache = true;
  bool search_cache = true;
  bool scratch_cache = true;
  /// The settings that were not understood. Any one of them disables the cache.
  std::vector<std::string> problems{};
};

using Duration = std::chrono::nanoseconds;
using Time = std::chrono::steady_clock::time_point;

struct Config {
  Switches switches{};
  Budgets budgets{};
  /// Scratch artifacts bring their own.
  PerKind<Duration> time_to_live{
      {std::chrono::minutes(5), std::chrono::minutes(10), std::chrono::minutes(3), std::chrono::minutes(10), {}}};
  /// Further checks that may be reused on a proof, each as the first words of its command.
  std::vector<std::vector<std::string>> runners{};
  /// The shell that `execute` runs lines with: bash or zsh, by name or by path.
  std::string shell = "bash";
  /// A lookup or store that takes longer is given up, and the work runs.
  Duration request_deadline = std::chrono::seconds(2);
  /// How long a cancel, flush or shutdown waits for cleanup handlers that have started.
  Duration cleanup_deadline = std::chrono::seconds(2);
  /// How long a request waits for watches that are still being set up.
  Duration watch_patience = std::chrono::milliseconds(50);
  /// Ages entries and times the work. Any thread may call it.
  std::function<Time()> clock = std::chrono::steady_clock::now;
};

}  // namespace joyride
