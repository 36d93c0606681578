#include "daemon/terminal/described_keys.hpp"

// unibilium's header does not declare C linkage itself.
extern "C" {
#include <unibilium.h>
}

#include <array>
#include <memory>
#include <string_view>
#include <utility>

#include "daemon/terminal/key_sequences.hpp"

namespace gloam::daemon {
namespace {

using protocol::function_key;
using protocol::Key;

constexpr auto key_capabilities = std::to_array<std::pair<unibi_string, KeyPress>>({
    {unibi_key_up, {Key::up}},
    {unibi_key_down, {Key::down}},
    {unibi_key_left, {Key::left}},
    {unibi_key_right, {Key::right}},
    {unibi_key_home, {Key::home}},
    {unibi_key_end, {Key::end}},
    {unibi_key_ppage, {Key::page_up}},
    {unibi_key_npage, {Key::page_down}},
    {unibi_key_beg, {Key::centre}},
    {unibi_key_b2, {Key::centre}},
    {unibi_key_ic, {Key::insert}},
    {unibi_key_dc, {Key::erase}},
    {unibi_key_sleft, {Key::left, KeyPress::shift}},
    {unibi_key_sright, {Key::right, KeyPress::shift}},
    {unibi_key_shome, {Key::home, KeyPress::shift}},
    {unibi_key_send, {Key::end, KeyPress::shift}},
    {unibi_key_sprevious, {Key::page_up, KeyPress::shift}},
    {unibi_key_snext, {Key::page_down, KeyPress::shift}},
    {unibi_key_sic, {Key::insert, KeyPress::shift}},
    {unibi_key_sdc, {Key::erase, KeyPress::shift}},
    {unibi_key_f1, {function_key(1)}},
    {unibi_key_f2, {function_key(2)}},
    {unibi_key_f3, {function_key(3)}},
    {unibi_key_f4, {function_key(4)}},
    {unibi_key_f5, {function_key(5)}},
    {unibi_key_f6, {function_key(6)}},
    {unibi_key_f7, {function_key(7)}},
    {unibi_key_f8, {function_key(8)}},
    {unibi_key_f9, {function_key(9)}},
    {unibi_key_f10, {function_key(10)}},
    {unibi_key_f11, {function_key(11)}},
    {unibi_key_f12, {function_key(12)}},
});

// Some descriptions, vt100's among them, give the keypad's sequences to function keys.
bool hides_another_key(std::string_view bytes) {
  if (bytes.size() < 2 || bytes.size() > longest_key_sequence) {
    return true;
  }
  const auto first = static_cast<unsigned char>(bytes[0]);
  const bool begins_as_text =
      (first >= ' ' && first < 0x80) || (first >= '\b' && first <= '\n') || first == '\r';
  const bool is_keypad =
      bytes.size() == 3 && bytes.starts_with("\x1bO") && bytes[2] >= 'j' && bytes[2] <= 'y';
  return begins_as_text || is_keypad || bytes == "\x1b[" || bytes == "\x1bO";
}

}  // namespace

std::vector<DescribedKey> described_keys(const std::string& terminal_name) {
  const std::unique_ptr<unibi_term, void (*)(unibi_term*)> description(
      terminal_name.empty() ? nullptr : unibi_from_term(terminal_name.c_str()), unibi_destroy);
  std::vector<DescribedKey> keys;
  for (const auto& [capability, press] : key_capabilities) {
    const char* const bytes = description ? unibi_get_str(description.get(), capability) : nullptr;
    if (bytes != nullptr && !hides_another_key(bytes)) {
      keys.push_back({bytes, press});
    }
  }
  return keys;
}

}  // namespace gloam::daemon
