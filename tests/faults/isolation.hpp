#pragma once

#include <functional>
#include <string>

// Real faults damage the process that meets them, so each test has one of its own.
namespace joyride::testing {

/// Fails the test if the body fails a REQUIRE, throws, crashes or hangs. A CHECK in it would go unnoticed.
void in_child_process(const std::function<void()>& body);

/// The same as root of a new user and mount namespace, whose limits and mounts are its own. Where the machine allows
/// no such thing, the test is skipped with a warning.
void in_own_namespace(const std::function<void()>& body);

/// Sets /proc/sys/user/NAME. Only for a body of in_own_namespace.
void set_namespace_limit(const std::string& name, int value);

}  // namespace joyride::testing
