#pragma once

#include "joyride/engine.hpp"
#include "joyride/error.hpp"
#include "joyride/limits.hpp"
#include "joyride/names.hpp"
