#include "policy/ledger.hpp"

#include <algorithm>
#include <span>

namespace joyride::policy {
namespace {

constexpr std::uint64_t bytes_in(ByteCount count) {
  return static_cast<std::uint64_t>(count);
}

constexpr std::uint64_t excess(ByteCount held, std::uint64_t added, ByteCount budget) {
  return std::max(bytes_in(held) + added, bytes_in(budget)) - bytes_in(budget);
}

/// Takes the least safe class that holds anything, from the kind that holds most of it.
Eviction choose_victim(const Account& account, std::span<const CacheKind> kinds, Eviction eviction) {
  for (const auto safety : safety_classes) {
    eviction.safety = safety;
    eviction.kind = std::ranges::max(kinds, {}, [&](CacheKind kind) { return account.bytes(kind, safety); });
    if (account.bytes(eviction.kind, safety) > 0) {
      break;
    }
  }
  return eviction;
}

}  // namespace

std::uint64_t Account::bytes(CacheKind kind, Safety safety) const {
  return bytes_[kind].at(static_cast<std::size_t>(safety));
}

Usage Account::usage(CacheKind kind) const {
  std::uint64_t sum = 0;
  for (const auto& share : bytes_[kind]) {
    sum += share;
  }
  return {entries_[kind], ByteCount{sum}};
}

Usage Account::usage() const {
  Usage sum;
  for (const auto kind : cache_kinds) {
    const auto share = usage(kind);
    sum = {sum.entries + share.entries, ByteCount{bytes_in(sum.bytes) + bytes_in(share.bytes)}};
  }
  return sum;
}

Charge::Charge(Cost cost, std::shared_ptr<Account> total, std::shared_ptr<Account> task)
    : cost_(cost), accounts_{std::move(total), std::move(task)} {
  for (const auto& account : accounts_) {
    account->bytes_[cost_.kind][static_cast<std::size_t>(cost_.safety)] += cost_.bytes;
    ++account->entries_[cost_.kind];
  }
}

Charge::~Charge() {
  for (const auto& account : accounts_) {
    account->bytes_[cost_.kind][static_cast<std::size_t>(cost_.safety)] -= cost_.bytes;
    --account->entries_[cost_.kind];
  }
}

std::uint64_t charged_bytes(std::size_t content_bytes) {
  constexpr std::uint64_t bookkeeping = 896;
  const auto bytes = bookkeeping + content_bytes;
  return bytes + bytes / 4;
}

bool can_ever_fit(const Budgets& budgets, const Cost& cost) {
  return cost.bytes <= bytes_in(std::min({budgets.total, budgets.per_task, budgets.per_kind[cost.kind]})) &&
         (cost.kind != CacheKind::scratch_artifact || budgets.artifact_count > 0);
}

std::optional<Eviction> make_room(const Budgets& budgets, const Account& total, const Account& task, const Cost& cost) {
  const auto of_kind = total.usage(cost.kind);
  const bool too_many = cost.kind == CacheKind::scratch_artifact && of_kind.entries >= budgets.artifact_count;
  if (const auto bytes = excess(of_kind.bytes, cost.bytes, budgets.per_kind[cost.kind]); bytes > 0 || too_many) {
    return choose_victim(total, {&cost.kind, 1}, {.reason = Reason::trim_lru, .bytes = std::max(bytes, 1UL)});
  }
  if (const auto bytes = excess(task.usage().bytes, cost.bytes, budgets.per_task)) {
    return choose_victim(task, cache_kinds, {.reason = Reason::trim_lru, .bytes = bytes, .within_task = true});
  }
  if (const auto bytes = excess(total.usage().bytes, cost.bytes, budgets.total)) {
    return choose_victim(total, cache_kinds, {.reason = Reason::trim_pressure, .bytes = bytes});
  }
  return std::nullopt;
}

std::optional<Eviction> relieve_emergency(const Budgets& budgets, const Account& total) {
  const auto target = static_cast<std::uint64_t>(static_cast<double>(budgets.total) * budgets.emergency_target);
  if (const auto bytes = excess(total.usage().bytes, 0, ByteCount{target})) {
    return choose_victim(total, cache_kinds, {.reason = Reason::trim_emergency, .bytes = bytes});
  }
  return std::nullopt;
}

}  // namespace joyride::policy
