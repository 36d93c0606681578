#include "game/engine/curses/attribute_filter.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace gloam::engine {

namespace {

constexpr std::string_view sequence_start = "\x1b[";

/// Returns one escape sequence, or else one byte.
std::string_view first_piece(std::string_view bytes) {
  if (bytes.starts_with(sequence_start)) {
    const auto* const last = std::find_if(bytes.begin() + 2, bytes.end(),
                                          [](char byte) { return byte >= '@' && byte <= '~'; });
    return bytes.substr(0, last - bytes.begin() + 1);
  }
  if (bytes.starts_with("\x1b(") || bytes.starts_with("\x1b)")) {
    return bytes.substr(0, 3);
  }
  return bytes.substr(0, bytes.starts_with('\x1b') ? 2 : 1);
}

/// Returns nothing unless all parameters are numbers below 1,000. One that is left out is 0.
std::vector<int> numbers_in(std::string_view parameters) {
  std::vector<int> codes{0};
  for (const char character : parameters) {
    if (character == ';') {
      codes.push_back(0);
    } else if (character >= '0' && character <= '9' && codes.back() < 100) {
      codes.back() = 10 * codes.back() + character - '0';
    } else {
      return {};
    }
  }
  return codes;
}

}  // namespace

using protocol::Ink;

std::string AttributeFilter::shorten(std::string_view bytes) {
  std::string result;
  while (!bytes.empty() && !has_given_up_) {
    const std::string_view piece = first_piece(bytes);
    bytes.remove_prefix(piece.size());
    if (piece.starts_with(sequence_start) && piece.ends_with('m')) {
      if (!follow_sgr(piece.substr(2, piece.size() - 3))) {
        has_given_up_ = true;
        result += change_ink(actual_, wanted_);
        result += piece;
      }
    } else if (knows_sgr_ && (piece.starts_with("\x1b(") || piece == "\x0e" || piece == "\x0f")) {
      result += std::exchange(character_set_, piece) == piece ? "" : piece;
    } else {
      result += prepare_for(piece);
      result += piece;
    }
  }
  return result += bytes;
}

void AttributeFilter::forget() {
  actual_.reset();
  character_set_.clear();
}

bool AttributeFilter::follow_sgr(std::string_view parameters) {
  constexpr int usual_font = 10;
  const std::vector<int> codes = numbers_in(parameters);
  Ink ink = wanted_;
  for (std::size_t index = 0; index < codes.size(); ++index) {
    const int code = codes[index];
    const int tens = code / 10;
    const int units = code % 10;
    int& colour = tens == 3 || tens == 9 ? ink.foreground : ink.background;
    if (code == 0) {
      ink = {};
    } else if (code == 1) {
      ink.bold = true;
    } else if (code == 2) {
      ink.dim = true;
    } else if (code == 22) {
      ink.bold = ink.dim = false;
    } else if (code == 7 || code == 27) {
      ink.reverse = code == 7;
    } else if ((tens == 3 || tens == 4) && units != 8) {
      colour = units == 9 ? Ink::terminal_default : units;
    } else if ((tens == 9 || tens == 10) && units < 8) {
      colour = 8 + units;
    } else if ((code == 38 || code == 48) && index + 2 < codes.size() && codes[index + 1] == 5) {
      index += 2;
      colour = codes[index];
    } else if (code != usual_font && code != 23 && code != 24) {  // these end what is never begun
      return false;
    }
  }
  wanted_ = ink;
  knows_sgr_ = true;
  return !codes.empty();
}

std::string AttributeFilter::prepare_for(std::string_view piece) {
  const bool is_sequence = piece.starts_with(sequence_start);
  const auto is_one_of = [&](std::string_view finals) {
    return is_sequence && finals.find(piece.back()) != std::string_view::npos;
  };
  if (!knows_sgr_ || piece == "\r" || piece == "\b" || is_one_of("ABCDGHd`hlr")) {
    return "";  // moves and modes show no ink
  }
  // Erasing and scrolling, which a line feed may cause, fill with the background.
  const bool makes_blanks =
      piece == " " || piece == "\n" || piece == "\x1bM" || is_one_of("JKX@PLMST");
  if (makes_blanks && actual_ && are_alike_for_blanks(*actual_, wanted_)) {
    return "";
  }
  Ink needed = wanted_;
  if (makes_blanks && actual_ && !needed.reverse) {
    needed = *actual_;
    needed.background = wanted_.background;
    needed.reverse = false;
  }
  return change_ink(std::exchange(actual_, needed), needed);
}

}  // namespace gloam::engine
