#include "daemon/connections/messages/link_reporter.hpp"

#include <utility>

namespace gloam::daemon {

void LinkRequest::note_automatic_login(std::string_view value) {
  if (value.find(':') != std::string_view::npos) {
    automatic_login = value.substr(0, 512);
  }
}

void LinkReporter::open(const LinkRequest& request) {
  const TerminalKind terminal = request.terminal.value_or(TerminalKind());
  is_open_ = true;
  tell_({ConnectionMessage::Kind::open,
         id_,
         {request.terminal.has_value(), static_cast<std::uint32_t>(terminal.size.columns),
          static_cast<std::uint32_t>(terminal.size.rows), terminal.has_unicode},
         {terminal.name, request.command, request.automatic_login}});
}

void LinkReporter::pass_input(std::string_view bytes, bool has_ended) {
  while (!bytes.empty() || has_ended != has_input_ended_) {
    const std::string piece(bytes.substr(0, most_piece_of_link));
    bytes.remove_prefix(piece.size());
    has_input_ended_ = has_ended && bytes.empty();
    tell_({ConnectionMessage::Kind::input, id_, {has_input_ended_, clock_reading()}, {piece}});
  }
}

void LinkReporter::resize(protocol::Size size) const {
  tell_({ConnectionMessage::Kind::resize,
         id_,
         {static_cast<std::uint32_t>(size.columns), static_cast<std::uint32_t>(size.rows)}});
}

void LinkReporter::note_all_sent() {
  if (unreported_ >= bytes_per_report) {
    tell_({ConnectionMessage::Kind::sent, id_, {std::exchange(unreported_, 0)}});
  }
}

void LinkReporter::close() {
  if (std::exchange(is_open_, false)) {
    tell_({ConnectionMessage::Kind::closed, id_});
  }
}

}  // namespace gloam::daemon
