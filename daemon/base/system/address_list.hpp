#pragma once

#include <span>
#include <string>
#include <vector>

#include "daemon/base/system/peer.hpp"

namespace gloam::daemon {

/// Parses addresses and ranges that are separated by commas or spaces. Throws Refusal.
std::vector<AddressRange> parse_address_list(std::string list);

bool is_listed(std::span<const AddressRange> ranges, const Peer& peer);

}  // namespace gloam::daemon
