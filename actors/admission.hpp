#pragma once

#include <initializer_list>
#include <string_view>

#include "actors/core.hpp"

// What may be stored. It is decided on the caller's thread, so a secret never reaches the actors.
namespace joyride::actors {

using SharedClaim = std::shared_ptr<const Claim>;

/// Makes the claim's entry, with no value yet. Returns why the claim is no good, if it is not.
std::optional<policy::Cause> open_deposit(const Core& core, const SharedClaim& claim, Deposit& deposit);

/// Checks the texts that a value is made of for size and secrets, and charges the entry for `bytes` and its proof.
std::optional<policy::Cause> weigh(const Core& core, std::initializer_list<std::string_view> texts, std::size_t bytes,
                                   Deposit& deposit);

enum class Purpose : bool { reuse, reading };

Pending<Receipt> store_output(Core& core, const SharedClaim& claim, CommandOutput output, Purpose purpose);

}  // namespace joyride::actors
