#include "game/protocol/log/event.hpp"

#include <algorithm>

namespace gloam::protocol {
namespace {

constexpr std::uint8_t has_data_bit = 0x80;
constexpr int seat_shift = 4;
constexpr std::uint8_t seat_bits = (most_seats - 1) << seat_shift;

}  // namespace

Size Event::size() const {
  return drawable_size(static_cast<std::int64_t>(value >> 16),
                       static_cast<std::int64_t>(value & 0xffff));
}

Event key_event(Key key, std::uint32_t delay_cs) {
  return {.kind = EventKind::key, .delay_cs = delay_cs, .value = code(key)};
}

Event resize_event(Size size) {
  return {.kind = EventKind::resize,
          .value = static_cast<std::uint64_t>(size.columns) * 65536 + size.rows};
}

Event checkpoint_event(const Checkpoint& checkpoint, std::uint32_t index) {
  return {
      .kind = EventKind::checkpoint, .value = index - checkpoint.event, .data = checkpoint.hash};
}

std::uint32_t count_events(std::span<const Event> events, EventKind kind) {
  return static_cast<std::uint32_t>(std::ranges::count(events, kind, &Event::kind));
}

Log without_voided_keys(Log log) {
  const auto make_void = [&](std::size_t index) {
    log[index] = {.kind = EventKind::voided, .delay_cs = log[index].delay_cs, .value = index};
  };
  std::vector<std::size_t> named_keys;
  for (std::size_t index = 0; index < log.size(); ++index) {
    if (log[index].kind != EventKind::voided) {
      continue;
    }
    const std::uint64_t named = log[index].value;
    if (named >= index || !(log[index].voids_all_since() || can_be_voided(log[named].kind))) {
      throw FormatError("event " + std::to_string(index) + " voids something that is not a key");
    }
    if (!log[index].voids_all_since()) {
      named_keys.push_back(named);
    }
  }
  // This comes last, since two seats of a party can each void the same key.
  std::ranges::for_each(named_keys, make_void);

  for (std::uint64_t index = log.size(), first_void = log.size(); index-- > 0;) {
    if (log[index].voids_all_since()) {
      first_void = std::min(first_void, log[index].value);
    } else if (index >= first_void && log[index].kind != EventKind::file) {
      make_void(index);
    }
  }
  return log;
}

void write_event(const EventStreams<Writer>& out, const Event& event) {
  out.tags.byte(static_cast<std::uint8_t>(event.kind) | (event.seat << seat_shift) |
                (event.data.empty() ? 0 : has_data_bit));
  out.delays.number(event.delay_cs);
  out.values.number(event.value);
  if (!event.data.empty()) {
    out.data.text(event.data);
  }
}

Event read_event(const EventStreams<Reader>& in) {
  const std::uint8_t tag = in.tags.byte();
  Event event;
  event.kind = static_cast<EventKind>(tag & ~(has_data_bit | seat_bits));
  event.seat = (tag & seat_bits) >> seat_shift;
  event.delay_cs = in.delays.number32();
  event.value = event.kind == EventKind::key ? in.values.number32() : in.values.number();
  if ((tag & has_data_bit) != 0) {
    event.data = in.data.raw(in.data.number(most_event_data_bytes));
  }
  return event;
}

std::string encode_events(std::span<const Event> events) {
  Writer out;
  for (const Event& event : events) {
    write_event({out, out, out, out}, event);
  }
  return out.take();
}

Log decode_events(std::string_view bytes) {
  Log log;
  for (Reader in(bytes); !in.empty();) {
    log.push_back(read_event({in, in, in, in}));
  }
  return log;
}

}  // namespace gloam::protocol
