#pragma once

#include <map>
#include <mutex>
#include <string>
#include <variant>

#include "joyride/joyride.hpp"

namespace joyride::hosts {

/// Holds tickets for clients that can only hold their names. Many are never used, so the oldest are dropped.
class TicketBook {
 public:
  template <class Value>
  std::string put(Ticket<Value> ticket) {
    const std::lock_guard lock(mutex_);
    tickets_.emplace(++last_, std::move(ticket));
    if (tickets_.size() > limits::open_tickets) {
      tickets_.erase(tickets_.begin());
    }
    return std::to_string(last_);
  }

  template <class Value>
  Ticket<Value> take(const std::string& name) {
    const std::lock_guard lock(mutex_);
    const auto found = tickets_.find(std::strtoull(name.c_str(), nullptr, 10));
    if (found == tickets_.end() || std::to_string(found->first) != name) {
      throw Error("unknown ticket: it has been used, or too many have been issued since");
    }
    if (!std::holds_alternative<Ticket<Value>>(found->second)) {
      throw Error("the ticket is for another kind of result");
    }
    return std::get<Ticket<Value>>(std::move(tickets_.extract(found).mapped()));
  }

 private:
  std::mutex mutex_;
  std::map<std::uint64_t, std::variant<Ticket<CommandOutput>, Ticket<std::string>>> tickets_;
  std::uint64_t last_ = 0;
};

}  // namespace joyride::hosts
