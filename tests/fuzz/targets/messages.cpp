#include "game/protocol/wire/messages.hpp"

#include <algorithm>

#include "game/protocol/terminal/screen_difference.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace gloam::fuzz {
namespace {

using protocol::Fields;
using protocol::RequestKind;
using protocol::Screen;

std::string payload_of(std::string frame) { return protocol::take_frame(frame).value(); }

/// Reads the input as a stream of frames, or else as one payload, so that a mutation does not have
/// to match a length.
bool feed_frames(std::string_view input, bool (*feed_payload)(std::string_view)) {
  std::string stream(input);
  bool has_accepted = false;
  while (const auto payload =
             unless_refused([&] { return protocol::take_frame(stream); }).value_or(std::nullopt)) {
    has_accepted = feed_payload(*payload) || has_accepted;
  }
  return has_accepted || feed_payload(input);
}

void use_fields(const Fields& fields) {
  require(Fields::decode(fields.encode()) == fields, "fields survive encoding");
  const protocol::Size size =
      protocol::drawable_size(fields.number("columns"), fields.number("rows"));
  require(size.columns > 0 && size.columns <= protocol::largest_size.columns && size.rows > 0 &&
              size.rows <= protocol::largest_size.rows,
          "every size can be drawn");
  if (const auto setup = unless_refused([&] { return protocol::setup_from(fields); })) {
    require(protocol::setup_from(protocol::to_fields(*setup)) == *setup,
            "a setup survives encoding");
  }
}

bool feed_request(std::string_view payload) {
  const auto request = unless_refused([&] { return protocol::decode_request(payload); });
  if (!request) {
    return false;
  }
  require(payload_of(protocol::encode(*request)) == payload, "a request has one encoding");
  if (request->kind == RequestKind::history || request->kind == RequestKind::events ||
      request->kind == RequestKind::animate) {
    return unless_refused([&] { return protocol::decode_events(request->body); }).has_value();
  }
  const auto fields = unless_refused([&] { return Fields::decode(request->body); });
  if (fields) {
    use_fields(*fields);
  }
  return fields.has_value();
}

bool is_printable_ascii(char character) { return character >= ' ' && character <= '~'; }

void use_difference(std::string_view difference) {
  const Screen blank({1, 1});
  const auto applied = [&](std::string_view bytes) {
    Screen screen = blank;
    protocol::apply_difference(screen, bytes);
    return screen;
  };
  if (const auto screen = unless_refused([&] { return applied(difference); })) {
    require(std::ranges::all_of(screen->cells(), is_printable_ascii, &protocol::Cell::ascii),
            "a screen holds no control character");
    require(applied(protocol::encode_difference(blank, *screen)) == *screen,
            "a screen survives encoding");
  }
}

bool feed_reply(std::string_view payload) {
  auto reply = unless_refused([&] { return protocol::decode_reply(payload); });
  if (!reply) {
    return false;
  }
  std::erase(reply->milestones, Fields());  // No empty section is ever written.
  require(protocol::decode_reply(payload_of(protocol::encode(*reply))) == *reply,
          "a reply survives encoding");
  for (const auto& [name, value] : reply->status) {
    require(std::ranges::all_of(name + value, is_printable_ascii), "a status is printable");
  }
  use_difference(reply->cells);
  use_difference(reply->map);
  return true;
}

/// Returns the stream of all the frames, and then each payload.
Inputs with_stream(const Inputs& frames) {
  Inputs seeds(1);
  for (const std::string& frame : frames) {
    seeds.front() += frame;
    seeds.push_back(payload_of(frame));
  }
  return seeds;
}

Inputs request_seeds() {
  const auto frame = [](RequestKind kind, std::string body) {
    return protocol::encode(protocol::Request{kind, std::move(body)});
  };
  return with_stream(
      {frame(RequestKind::hello, ""),
       frame(RequestKind::start, protocol::to_fields(sample_setup()).encode()),
       frame(RequestKind::history, protocol::encode_events(sample_log())),
       frame(RequestKind::display, Fields{{"columns", "80"}, {"rows", "24"}}.encode())});
}

Inputs reply_seeds() {
  using protocol::Reply;
  Screen screen({8, 2});
  screen.write(1, 1, "moth", {.foreground = 214, .bold = true});
  screen.put(0, 0, {.ascii = '#', .glyph = 0x2592});
  screen.cursor = protocol::Position{2, 1};
  const std::string cells = protocol::encode_difference(Screen(), screen);
  return with_stream({
      protocol::encode(Reply{.hello = {{"protocol", "1"}, {"modes", "sprint"}}}),
      protocol::encode(Reply{.output = "\x1b[H@",
                             .status = sample_result(),
                             .milestones = {Fields{{"kind", "depth"}}},
                             .checkpoint = protocol::Checkpoint{4, "12345678"},
                             .options = Fields{{"glyphs", "ascii"}},
                             .frames = 3,
                             .leave = true}),
      protocol::encode(Reply{.cells = cells}),
      protocol::encode(
          Reply{.ending = protocol::Ending{sample_result(), "Ada died.\n"}, .map = cells}),
      protocol::encode(Reply{.disagreement = protocol::Disagreement{5, "no"}, .error = "no"}),
  });
}

}  // namespace

std::vector<Target> message_targets() {
  return {{"requests", [](std::string_view input) { return feed_frames(input, feed_request); },
           request_seeds},
          {"replies", [](std::string_view input) { return feed_frames(input, feed_reply); },
           reply_seeds}};
}

}  // namespace gloam::fuzz
