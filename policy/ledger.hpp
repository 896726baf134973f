#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <optional>

#include "joyride/report.hpp"

namespace joyride::policy {

/// How far an entry's content is known to be harmless. Trims take the classes in this order, and a value that holds a
/// secret has no class, because it is never admitted.
enum class Safety : std::uint8_t {
  sensitive,   ///< the output of a command that failed or that we do not know
  task_local,  ///< the host's own values and artifacts
  workspace,   ///< results about the workspace
  machine,     ///< results that say nothing about it, such as `whoami`
};

inline constexpr std::array safety_classes{Safety::sensitive, Safety::task_local, Safety::workspace, Safety::machine};

/// What one task, or the whole cache, holds. One owner adds to it, and it shrinks whenever an entry is destroyed.
class Account {
 public:
  Usage usage() const;
  Usage usage(CacheKind kind) const;
  std::uint64_t bytes(CacheKind kind, Safety safety) const;

 private:
  friend class Charge;
  PerKind<std::array<std::atomic<std::uint64_t>, safety_classes.size()>> bytes_;
  PerKind<std::atomic<std::uint64_t>> entries_;
};

struct Cost {
  CacheKind kind;
  Safety safety;
  std::uint64_t bytes;
};

/// An entry's share of the budgets, given back on destruction, so that no failure can make the accounts drift.
class Charge {
 public:
  Charge(Cost cost, std::shared_ptr<Account> total, std::shared_ptr<Account> task);
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;
  ~Charge();

 private:
  Cost cost_;
  std::array<std::shared_ptr<Account>, 2> accounts_;
};

/// What one kind's cache is to evict, least safe and least recently used first.
struct Eviction {
  Reason reason;
  CacheKind kind;
  /// No safer class than this.
  Safety safety;
  std::uint64_t bytes;
  bool within_task;
};

/// What an entry of this much content is charged: its bookkeeping too, and a quarter more for the allocator.
std::uint64_t charged_bytes(std::size_t content_bytes);

/// Whether it would fit into an empty cache.
bool can_ever_fit(const Budgets& budgets, const Cost& cost);

/// The next step towards room for `cost`, or nothing once every budget has it.
std::optional<Eviction> make_room(const Budgets& budgets, const Account& total, const Account& task, const Cost& cost);

/// The next step towards the emergency target.
std::optional<Eviction> relieve_emergency(const Budgets& budgets, const Account& total);

}  // namespace joyride::policy
