#include "game/protocol/terminal/ink.hpp"

namespace gloam::protocol {
namespace {

/// `base` is 30 for a foreground and 40 for a background.
std::string colour_code(int base, int colour) {
  if (colour == Ink::terminal_default) {
    return std::to_string(base + 9);
  }
  if (colour < 16) {
    return std::to_string(colour < 8 ? base + colour : base + 60 + colour - 8);
  }
  return std::to_string(base + 8) + ";5;" + std::to_string(colour);
}

/// Each code has a semicolon in front.
std::string codes_between(Ink from, const Ink& to) {
  std::string codes;
  if ((from.bold && !to.bold) || (from.dim && !to.dim)) {
    codes += ";22";  // 22 ends both bold and dim
    from.bold = from.dim = false;
  }
  codes += to.bold && !from.bold ? ";1" : "";
  codes += to.dim && !from.dim ? ";2" : "";
  if (to.underline != from.underline) {
    codes += to.underline ? ";4" : ";24";
  }
  if (to.reverse != from.reverse) {
    codes += to.reverse ? ";7" : ";27";
  }
  if (to.foreground != from.foreground) {
    codes += ';' + colour_code(30, to.foreground);
  }
  if (to.background != from.background) {
    codes += ';' + colour_code(40, to.background);
  }
  return codes;
}

}  // namespace

bool are_alike_for_blanks(const Ink& one, const Ink& other) {
  return one == other || (one.background == other.background && !one.reverse && !other.reverse &&
                          !one.underline && !other.underline);
}

std::string change_ink(const std::optional<Ink>& from, const Ink& to) {
  if (from == to) {
    return "";
  }
  const std::string from_plain = codes_between({}, to);
  std::string codes = from_plain.empty() ? "" : '0' + from_plain;
  if (from) {
    const std::string direct = codes_between(*from, to).substr(1);
    // A terminal without colours may be too old to turn one attribute off.
    const bool may_be_old =
        to.foreground == Ink::terminal_default &&
        (direct.starts_with("22") || direct.ends_with("27") || (from->underline && !to.underline));
    if (direct.size() < codes.size() && !may_be_old) {
      codes = direct;
    }
  }
  return "\x1b[" + codes + 'm';
}

}  // namespace gloam::protocol
