#pragma once

#include <map>

#include "actors/cleanups.hpp"
#include "actors/context.hpp"
#include "policy/shelf.hpp"

namespace joyride::actors {

/// The entries of one kind. Long removals go on by messages to itself, so lookups get in between.
class Cache {
 public:
  using Messages = ToCache;
  static constexpr std::uint64_t entries_per_message = 64;

  Cache(Context& context, CacheKind kind) : context_(context), kind_(kind) {}

  void handle(Find& message);
  void handle(Serve& message);
  void handle(Insert& message);
  void handle(Forget& message);
  void handle(NoteTrace& message);
  void handle(Retire& message);
  void handle(Evict& message);
  void handle(Expire& message);
  void recover();

 private:
  struct Owner {
    Generation first_live{};
    std::vector<Claim::KeyPart> last_key_parts{};
    policy::TracingLedger tracing{};
  };

  bool is_retired(const policy::Stamp& stamp) const;
  Reason reason_for_no_entry(const Claim& claim) const;
  policy::SharedEntry last_failure(const Query& query) const;
  /// Lets a failure of a check overrule a pass on the same inputs, whichever came first.
  void settle_contradictions(Deposit& deposit);
  void make_room_under_key(const policy::Entry& entry);
  void remove(const policy::SharedEntry& entry);
  /// Removes what `next` picks, until it picks nothing or the chunk is full. Returns how many that was.
  std::uint64_t remove_chunk(const std::function<policy::SharedEntry()>& next);
  std::uint64_t remove_expired(bool everything = false);
  void schedule_expiry();

  Context& context_;
  CacheKind kind_;
  policy::Shelf shelf_;
  std::map<policy::TaskSerial, Owner> owners_;
  Cleanups cleanups_;
  Time next_expiry_ = Time::max();
};

}  // namespace joyride::actors
