#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "daemon/tournaments/rules/document.hpp"
#include "daemon/tournaments/rules/rules.hpp"

namespace gloam::daemon {

/// Returns the keys that a deed may have, after these others.
std::vector<std::string_view> with_deed_keys(std::vector<std::string_view> others);

/// Reads the deed among the table's keys. Throws Refusal.
Deed deed_in(const FileValue& table);

/// Returns the name of a result's field, as a file gives it. Throws Refusal.
std::string field_name_in(const FileValue& value, const std::string& typed);

}  // namespace gloam::daemon
