#include "daemon/terminal/guest_events.hpp"

namespace gloam::daemon {

// The value of an `input` has the kind in its lowest two bits, and a byte in the next eight. Above
// those come a key, or else whether a button was released, and twelve bits each of column and row.
namespace {

enum InputKind : std::uint64_t { modified_key_input, byte_input, mouse_input };

protocol::Event input_with(InputKind kind, std::uint64_t byte, std::uint64_t rest) {
  return {.kind = protocol::EventKind::input, .value = kind | byte << 2 | rest << 10};
}

protocol::Key checked_key(std::uint64_t code) {
  if (code > 0x10ffff) {
    throw protocol::FormatError("its key is no character");
  }
  return static_cast<protocol::Key>(code);
}

}  // namespace

protocol::Event input_event(const Input& input) {
  if (const auto* const press = std::get_if<KeyPress>(&input)) {
    return press->modifiers == 0
               ? protocol::key_event(press->key)
               : input_with(modified_key_input, press->modifiers, code(press->key));
  }
  if (const auto* const mouse = std::get_if<MouseReport>(&input)) {
    return input_with(mouse_input, mouse->code,
                      (mouse->is_release ? 1U : 0U) | (mouse->place.column & 0xfffU) << 1 |
                          (mouse->place.row & 0xfffU) << 13);
  }
  return input_with(byte_input, std::get<RawByte>(input).value, 0);
}

Input input_in(const protocol::Event& event) {
  if (event.kind == protocol::EventKind::key) {
    return KeyPress{checked_key(event.value)};
  }
  const auto byte = static_cast<std::uint8_t>(event.value >> 2);
  const std::uint64_t rest = event.value >> 10;
  switch (event.value & 3) {
    case modified_key_input:
      return KeyPress{checked_key(rest), static_cast<std::uint8_t>(byte & 7)};
    case byte_input:
      return RawByte{byte};
    case mouse_input:
      return MouseReport{
          byte,
          (rest & 1) != 0,
          {static_cast<int>(rest >> 1 & 0xfff), static_cast<int>(rest >> 13 & 0xfff)}};
    default:
      throw protocol::FormatError("its input is of no known kind");
  }
}

std::string name_of_input(std::uint64_t value) try {
  const Input input = input_in({.kind = protocol::EventKind::input, .value = value});
  if (const auto* const press = std::get_if<KeyPress>(&input)) {
    const auto with = [&](KeyPress::Modifier modifier, const char* word) {
      return std::string((press->modifiers & modifier) != 0 ? word : "");
    };
    return with(KeyPress::control, "Ctrl-") + with(KeyPress::alt, "Alt-") +
           with(KeyPress::shift, "Shift-") + protocol::name(press->key);
  }
  if (const auto* const byte = std::get_if<RawByte>(&input)) {
    return byte->value == 0 ? "Ctrl-@"
                            : "Alt-" + protocol::name(protocol::key_of(byte->value & 0x7f));
  }
  return "(mouse)";
} catch (const protocol::FormatError&) {
  return "?";
}

bool opens_guest_menu(const Input& input) {
  return input == Input(KeyPress{protocol::key_of('\\' & 0x1f)}) ||
         input == Input(KeyPress{protocol::function_key(12)});
}

protocol::Log file_events(const std::string& path, std::string_view contents) {
  const auto step = [](protocol::FileStep kind, std::string_view data) {
    return protocol::Event{.kind = protocol::EventKind::file,
                           .value = static_cast<std::uint64_t>(kind),
                           .data = std::string(data)};
  };
  protocol::Log events{step(protocol::FileStep::begin, path)};
  for (std::size_t start = 0; start < contents.size(); start += protocol::most_event_data_bytes) {
    events.push_back(
        step(protocol::FileStep::append, contents.substr(start, protocol::most_event_data_bytes)));
  }
  return events;
}

}  // namespace gloam::daemon
