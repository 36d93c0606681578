#include "daemon/guests/keeper/parts/sequence_filter.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "game/protocol/terminal/screen_writer.hpp"

namespace gloam::keeper {
namespace {

constexpr std::size_t longest_sequence = 64;
constexpr std::string_view replacement_character = "\ufffd";
// The table is needed because a statically linked program has no iconv.
constexpr std::u32string_view upper_half_of_cp437 =
    U"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"
    U"áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
    U"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
    U"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";
static_assert(upper_half_of_cp437.size() == 128);

int leading_ones(char byte) { return std::countl_one(static_cast<unsigned char>(byte)); }

bool has_sane_parameters(std::string_view parameters) {
  int digits = 0;
  int separators = 0;
  return parameters.size() < longest_sequence && std::ranges::all_of(parameters, [&](char byte) {
           digits = byte >= '0' && byte <= '9' ? digits + 1 : 0;
           separators += byte == ';' || byte == ':' ? 1 : 0;
           return digits <= 5 && separators < 15;
         });
}

}  // namespace

void SequenceFilter::filter_byte(char byte, std::string& out) {
  if (state_ == State::text && !pending_.empty() && leading_ones(byte) != 1) {
    out += replacement_character;
    pending_.clear();
  }
  const bool ends_string = byte == '\a' && state_ == State::control_string;
  if (byte == '\x1b' || byte == '\x18' || byte == '\x1a' || ends_string) {
    state_ = byte == '\x1b' ? State::escape : State::text;
    pending_.clear();
  } else if (state_ == State::control_string || byte == '\x7f') {
    return;
  } else if (static_cast<unsigned char>(byte) < ' ') {
    out += byte;
  } else if (state_ == State::text) {
    filter_text(byte, out);
  } else if (state_ == State::escape) {
    filter_escape(byte, out);
  } else if (static_cast<unsigned char>(byte) >= '@') {
    finish_control_sequence(byte, out);
    state_ = State::text;
    pending_.clear();
  } else if (pending_.size() < longest_sequence) {
    pending_ += byte;
  }
}

void SequenceFilter::filter_text(char byte, std::string& out) {
  pending_ += byte;
  const int length = leading_ones(pending_.front());
  if (length != 0 && charset_ == Charset::cp437) {
    pending_.clear();
    protocol::append_utf8(pending_, upper_half_of_cp437[byte & 0x7f]);
  } else if (length == 1 || length > 4) {
    pending_ = replacement_character;
  } else if (std::ssize(pending_) < length) {
    return;
  }
  if (pending_ < "\u0080" || pending_ >= "\u00a0") {
    out += last_character_ = pending_;
  }
  pending_.clear();
}

void SequenceFilter::filter_escape(char byte, std::string& out) {
  const bool is_bare = pending_.empty();
  if (byte >= ' ' && byte < '0') {
    // libvterm knows no sequence with two of these.
    pending_ = is_bare ? std::string(1, byte) : "  ";
    return;
  }
  state_ = State::text;
  if (byte == '[') {
    state_ = State::control_sequence;
  } else if (std::string_view("]PX^_").find(byte) != std::string_view::npos) {
    state_ = State::control_string;
  } else if (is_bare && byte == '8') {
    // The saved cursor may be off a screen that has shrunk, and only this form brings it back on.
    out += "\x1b[?1048l";
  } else if (leading_ones(byte) == 0) {
    out += '\x1b' + pending_ + byte;
  }
  pending_.clear();
}

void SequenceFilter::finish_control_sequence(char final_byte, std::string& out) const {
  if (leading_ones(final_byte) != 0 || !has_sane_parameters(pending_)) {
    return;
  }
  if (final_byte != 'b') {
    out += "\x1b[" + pending_ + final_byte;
    return;
  }
  constexpr int most_repeats = 500;
  int repeats = 1;
  std::from_chars(pending_.data(), pending_.data() + pending_.size(), repeats);
  for (repeats = std::clamp(repeats, 1, most_repeats); repeats > 0; --repeats) {
    out += last_character_;
  }
}

}  // namespace gloam::keeper
