#include "game/protocol/wire/messages.hpp"

#include <algorithm>

namespace gloam::protocol {
namespace {

enum class Section : std::uint8_t {
  hello = 1,
  output,
  cells,
  status,
  milestone,
  checkpoint,
  ending,
  disagreement,
  leave,
  error,
  options,
  frames,
  map,
  folder,
  clicked_keys,
  aside,
};

constexpr std::size_t most_milestones = 1024;
constexpr std::size_t most_hash_bytes = 32;
constexpr std::size_t most_reason_bytes = 500;

std::string frame(std::string_view payload) {
  Writer out;
  out.word(static_cast<std::uint32_t>(payload.size()));
  out.raw(payload);
  return out.take();
}

std::string numbered(std::uint32_t number, std::string_view text) {
  Writer out;
  out.number(number);
  out.text(text);
  return out.take();
}

// An engine's text reaches terminals, web pages and the database, so only plain ASCII is allowed.
std::string plain(std::string_view text, std::size_t most_bytes, bool with_lines = false) {
  if (text.size() > most_bytes) {
    throw FormatError("a text is longer than " + std::to_string(most_bytes) + " bytes");
  }
  if (!std::ranges::all_of(
          text, [&](char c) { return (c >= ' ' && c <= '~') || (with_lines && c == '\n'); })) {
    throw FormatError("a text is not printable ASCII");
  }
  return std::string(text);
}

Fields plain_fields(std::string_view bytes) {
  Fields fields = Fields::decode(bytes);
  for (const auto& [name, value] : fields) {
    plain(name, bytes.size());
    plain(value, bytes.size());
  }
  return fields;
}

void read_section(Reply& reply, Section section, std::string_view body) {
  Reader in(body);
  switch (section) {
    case Section::hello:
      reply.hello = plain_fields(body);
      break;
    case Section::output:
      reply.output = body;
      break;
    case Section::cells:
      reply.cells = body;
      break;
    case Section::status:
      reply.status = plain_fields(body);
      break;
    case Section::milestone:
      if (reply.milestones.size() == most_milestones) {
        throw FormatError("a reply has too many milestones");
      }
      reply.milestones.push_back(plain_fields(body));
      break;
    case Section::checkpoint:
      reply.checkpoint = Checkpoint{.event = in.number32()};
      reply.checkpoint->hash = in.raw(in.number(most_hash_bytes));
      break;
    case Section::ending:
      reply.ending = Ending{.result = plain_fields(in.text())};
      reply.ending->dump = plain(in.text(), most_dump_bytes, true);
      break;
    case Section::disagreement:
      reply.disagreement = Disagreement{.event = in.number32()};
      reply.disagreement->reason = plain(in.text(), most_reason_bytes);
      break;
    case Section::leave:
      reply.leave = true;
      break;
    case Section::error:
      reply.error = plain(body, most_reason_bytes);
      break;
    case Section::options:
      reply.options = plain_fields(in.text());
      break;
    case Section::frames:
      reply.frames = in.number32();
      break;
    case Section::map:
      reply.map = body;
      break;
    case Section::clicked_keys:
      reply.clicked_keys = body;
      break;
    case Section::aside:
      reply.aside = plain_fields(body);
      break;
    case Section::folder:
      reply.folder = body;
      break;
    default:  // a later engine may send parts that are unknown here
      break;
  }
}

}  // namespace

std::string encode(const Request& request) {
  return frame(static_cast<char>(request.kind) + request.body);
}

std::string encode(const Reply& reply) {
  Writer out;
  const auto add = [&](Section section, std::string_view body) {
    if (!body.empty()) {
      out.byte(static_cast<std::uint8_t>(section));
      out.text(body);
    }
  };
  add(Section::hello, reply.hello.encode());
  add(Section::output, reply.output);
  add(Section::cells, reply.cells);
  add(Section::status, reply.status.encode());
  for (const Fields& milestone : reply.milestones) {
    add(Section::milestone, milestone.encode());
  }
  if (reply.checkpoint) {
    add(Section::checkpoint, numbered(reply.checkpoint->event, reply.checkpoint->hash));
  }
  if (reply.ending) {
    Writer ending;
    ending.text(reply.ending->result.encode());
    ending.text(reply.ending->dump);
    add(Section::ending, ending.bytes());
  }
  if (reply.disagreement) {
    add(Section::disagreement, numbered(reply.disagreement->event, reply.disagreement->reason));
  }
  add(Section::leave, reply.leave ? "1" : "");
  add(Section::error, reply.error);
  if (reply.options) {
    Writer options;
    options.text(reply.options->encode());
    add(Section::options, options.bytes());
  }
  if (reply.frames > 0) {
    Writer frames;
    frames.number(reply.frames);
    add(Section::frames, frames.bytes());
  }
  add(Section::map, reply.map);
  add(Section::folder, reply.folder);
  add(Section::clicked_keys, reply.clicked_keys);
  add(Section::aside, reply.aside.encode());
  return frame(out.bytes());
}

Request decode_request(std::string_view payload) {
  const auto kind = static_cast<RequestKind>(Reader(payload).byte());
  return {.kind = kind, .body = std::string(payload.substr(1))};
}

Reply decode_reply(std::string_view payload) {
  Reply reply;
  for (Reader in(payload); !in.empty();) {
    const auto section = static_cast<Section>(in.byte());
    read_section(reply, section, in.text());
  }
  return reply;
}

std::optional<std::string> take_frame(std::string& buffer) {
  constexpr std::size_t length_bytes = 4;
  if (buffer.size() < length_bytes) {
    return std::nullopt;
  }
  const std::size_t length = Reader(buffer).word();
  if (length > most_frame_bytes) {
    throw FormatError("a frame is larger than 4 MiB");
  }
  if (buffer.size() < length_bytes + length) {
    return std::nullopt;
  }
  std::string payload = buffer.substr(length_bytes, length);
  // Swapping frees the memory of a large frame, which erasing would keep.
  buffer.substr(length_bytes + length).swap(buffer);
  return payload;
}

std::vector<std::string> split_words(std::string_view words) {
  std::vector<std::string> result;
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    if (!word.empty()) {
      result.emplace_back(word);
    }
    words.remove_prefix(std::min(words.size(), word.size() + 1));
  }
  return result;
}

bool lists(std::string_view words, std::string_view word) {
  return std::ranges::count(split_words(words), word) > 0;
}

}  // namespace gloam::protocol
