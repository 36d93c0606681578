#include "game/protocol/log/party.hpp"

#include <algorithm>

#include "game/protocol/wire/fields.hpp"

namespace gloam::protocol {

std::string party_mode(std::string_view mode, int size) {
  return std::string(mode) + '-' + std::to_string(size);
}

PanelChoice PanelChoice::from(std::string_view text) {
  for (int seat = 1; seat < most_seats; ++seat) {
    if (const std::string eyes = PanelChoice{seat}.text(); text.starts_with(eyes)) {
      return {seat, std::string(text.substr(std::min(text.size(), eyes.size() + 1)))};
    }
  }
  return {0, std::string(text)};
}

bool PanelChoice::is_known(std::string_view text) {
  const PanelChoice choice = from(text);
  return !text.empty() && choice.text() == text &&
         (choice.page.empty() || choice.page == "sheet" || choice.page == "pack");
}

std::string PanelChoice::text() const {
  return seat == 0 ? page : "eyes-" + std::to_string(seat + 1) + (page.empty() ? "" : '-' + page);
}

Event party_event(const std::vector<std::string>& names, std::string_view clock) {
  Fields fields;
  fields.set("clock", clock);
  for (std::size_t seat = 0; seat < names.size(); ++seat) {
    fields.set("name." + std::to_string(seat), names[seat]);
  }
  return {.kind = EventKind::party, .data = fields.encode()};
}

}  // namespace gloam::protocol
