#include "daemon/base/system/address_list.hpp"

#include <algorithm>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {

std::vector<AddressRange> parse_address_list(std::string list) {
  std::ranges::replace(list, ',', ' ');
  std::vector<AddressRange> ranges;
  for (const std::string& text : protocol::split_words(list)) {
    const auto range = AddressRange::parse(text);
    if (!range) {
      throw Refusal(in_quotes(text) + " is not an address or a range such as 10.0.0.0/8");
    }
    ranges.push_back(*range);
  }
  return ranges;
}

bool is_listed(std::span<const AddressRange> ranges, const Peer& peer) {
  return std::ranges::any_of(ranges, [&](const auto& range) { return range.contains(peer); });
}

}  // namespace gloam::daemon
