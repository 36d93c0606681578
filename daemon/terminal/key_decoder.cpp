#include "daemon/terminal/key_decoder.hpp"

#include <termkey.h>

#include <array>
#include <stdexcept>
#include <utility>

namespace gloam::daemon {
namespace {

using protocol::Key;

// libtermkey 0.22 writes past an array on a control sequence with more than 16 parameters.
// No such sequence fits in a buffer of this size.
constexpr std::size_t termkey_buffer_bytes = 16;

// Some descriptions, vt100's among them, give the keypad's sequences to function keys, and
// libtermkey misreads xterm's mouse reports when it goes by the description.
const char* without_misleading_keys(const char* name, const char* value, void* /*data*/) {
  const std::string_view sequence = value != nullptr ? value : "";
  const bool is_keypad = sequence.size() == 3 && sequence.starts_with("\x1bO") &&
                         sequence[2] >= 'j' && sequence[2] <= 'y';
  return is_keypad || std::string_view(name) == "key_mouse" ? nullptr : value;
}

std::optional<Key> named_key(const TermKeyKey& key) {
  static constexpr auto names = std::to_array<std::pair<TermKeySym, Key>>({
      {TERMKEY_SYM_BACKSPACE, Key::backspace},
      {TERMKEY_SYM_DEL, Key::backspace},
      {TERMKEY_SYM_TAB, Key::tab},
      {TERMKEY_SYM_ENTER, Key::enter},
      {TERMKEY_SYM_KPENTER, Key::enter},
      {TERMKEY_SYM_ESCAPE, Key::escape},
      {TERMKEY_SYM_UP, Key::up},
      {TERMKEY_SYM_DOWN, Key::down},
      {TERMKEY_SYM_LEFT, Key::left},
      {TERMKEY_SYM_RIGHT, Key::right},
      {TERMKEY_SYM_HOME, Key::home},
      {TERMKEY_SYM_FIND, Key::home},  // as PuTTY and the Linux console send Home and End
      {TERMKEY_SYM_END, Key::end},
      {TERMKEY_SYM_SELECT, Key::end},
      {TERMKEY_SYM_PAGEUP, Key::page_up},
      {TERMKEY_SYM_PAGEDOWN, Key::page_down},
      {TERMKEY_SYM_BEGIN, Key::centre},
      {TERMKEY_SYM_INSERT, Key::insert},
      {TERMKEY_SYM_DELETE, Key::erase},
  });
  for (const auto& [symbol, named] : names) {
    if (symbol == key.code.sym) {
      const bool is_shifted = (key.modifiers & TERMKEY_KEYMOD_SHIFT) != 0 && named >= Key::up;
      return is_shifted ? protocol::shifted(named) : named;
    }
  }
  return std::nullopt;
}

std::optional<Key> to_key(const TermKeyKey& key) {
  if (key.type == TERMKEY_TYPE_KEYSYM) {
    return named_key(key);
  }
  if (key.type == TERMKEY_TYPE_FUNCTION && key.code.number >= 1 && key.code.number <= 12) {
    return protocol::function_key(key.code.number);
  }
  if (key.type != TERMKEY_TYPE_UNICODE) {
    return std::nullopt;
  }
  const long character = key.code.codepoint;
  if ((key.modifiers & TERMKEY_KEYMOD_CTRL) == 0) {
    const Key text = protocol::key_of(character);
    return protocol::is_text(text) ? std::optional(text) : std::nullopt;
  }
  if (character == 'h' || character == 'j') {
    return character == 'h' ? Key::backspace : Key::enter;
  }
  return character >= 'a' && character <= 'z'
             ? std::optional(protocol::control(static_cast<char>(character)))
             : std::nullopt;
}

std::optional<Key> control_key(const TermKeyKey& key) {
  const long character = key.code.codepoint;
  const bool is_control = key.type == TERMKEY_TYPE_UNICODE &&
                          (key.modifiers & TERMKEY_KEYMOD_CTRL) != 0 && character >= '\\' &&
                          character <= 'z' && character != '`';
  return is_control ? std::optional(protocol::key_of(character & 0x1f)) : std::nullopt;
}

}  // namespace

KeyDecoder::KeyDecoder(const std::string& terminal_name)
    : termkey_(termkey_new_abstract(terminal_name.empty() ? "xterm" : terminal_name.c_str(),
                                    TERMKEY_FLAG_UTF8 | TERMKEY_FLAG_CONVERTKP |
                                        TERMKEY_FLAG_NOTERMIOS | TERMKEY_FLAG_NOSTART),
               termkey_destroy) {
  if (!termkey_ || termkey_set_buffer_size(termkey_.get(), termkey_buffer_bytes) == 0) {
    throw std::runtime_error("cannot decode keys");
  }
  termkey_hook_terminfo_getstr(termkey_.get(), without_misleading_keys, nullptr);
  termkey_start(termkey_.get());
}

std::size_t KeyDecoder::room() const { return termkey_get_buffer_remaining(termkey_.get()); }

void KeyDecoder::push(std::string_view bytes) {
  termkey_push_bytes(termkey_.get(), bytes.data(), bytes.size());
  is_forced_ = false;
}

std::optional<Key> KeyDecoder::next() {
  while (!after_escape_) {
    TermKeyKey decoded{};
    TermKeyResult result = termkey_getkey(termkey_.get(), &decoded);
    if (result == TERMKEY_RES_AGAIN && (std::exchange(is_forced_, false) || room() == 0)) {
      result = termkey_getkey_force(termkey_.get(), &decoded);
    }
    is_undecided_ = result == TERMKEY_RES_AGAIN;
    if (result != TERMKEY_RES_KEY) {
      return std::nullopt;
    }

    // Enter comes as CR, LF, CR LF or CR NUL. NUL is no key anyway.
    const bool is_return =
        decoded.type == TERMKEY_TYPE_KEYSYM && decoded.code.sym == TERMKEY_SYM_ENTER;
    std::optional<Key> key = to_key(decoded);
    const bool is_line_feed = decoded.type == TERMKEY_TYPE_UNICODE && key == Key::enter;
    if (keeps_controls_ && control_key(decoded)) {
      key = control_key(decoded);
    }
    if ((std::exchange(is_after_return_, is_return) && is_line_feed) || !key) {
      continue;
    }
    // Nothing is bound to Alt, so this was Esc and then a key, typed quickly.
    if ((decoded.modifiers & TERMKEY_KEYMOD_ALT) != 0) {
      after_escape_ = key;
      return Key::escape;
    }
    return key;
  }
  return std::exchange(after_escape_, std::nullopt);
}

}  // namespace gloam::daemon
