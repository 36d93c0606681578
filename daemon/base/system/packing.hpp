#pragma once

#include <boost/pfr/core.hpp>

#include <array>
#include <chrono>
#include <map>
#include <optional>
#include <variant>
#include <vector>

#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {

// Plain values as bytes, between two programs of one build. The format is not fit for storage.

template <typename Value>
concept PackedAsNumber = std::integral<Value> || std::is_enum_v<Value>;

class Packer {
 public:
  void add(PackedAsNumber auto number) { out_.number(static_cast<std::uint64_t>(number)); }
  void add(const std::string& text) { out_.text(text); }
  void add(std::chrono::milliseconds time) { add(time.count()); }

  template <typename Item>
  void add(const std::optional<Item>& item) {
    add(item.has_value());
    if (item) {
      add(*item);
    }
  }

  template <typename Item>
  void add(const std::vector<Item>& items) {
    add(items.size());
    for (const Item& item : items) {
      add(item);
    }
  }

  template <typename Item, std::size_t count>
  void add(const std::array<Item, count>& items) {
    for (const Item& item : items) {
      add(item);
    }
  }

  template <typename Key, typename Item>
  void add(const std::map<Key, Item>& items) {
    add(items.size());
    for (const auto& [key, item] : items) {
      add(key);
      add(item);
    }
  }

  template <typename... Kinds>
  void add(const std::variant<Kinds...>& choice) {
    add(choice.index());
    std::visit([this](const auto& value) { this->add(value); }, choice);
  }

  template <typename Record>
    requires std::is_aggregate_v<Record>
  void add(const Record& record) {
    boost::pfr::for_each_field(record, [this](const auto& field) { this->add(field); });
  }

  std::string take() { return out_.take(); }

 private:
  protocol::Writer out_;
};

/// The bytes may be hostile. An enumeration may get any value of its underlying type.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : in_(bytes) {}

  template <PackedAsNumber Number>
  void fill(Number& number) {
    number = static_cast<Number>(in_.number());
  }
  void fill(std::string& text) { text = in_.text(); }
  void fill(std::chrono::milliseconds& time) { time = std::chrono::milliseconds(in_.number()); }

  template <typename Item>
  void fill(std::optional<Item>& item) {
    if (in_.number() != 0) {
      fill(item.emplace());
    }
  }

  template <typename Item>
  void fill(std::vector<Item>& items) {
    for (std::uint64_t left = in_.number(in_.remaining()); left > 0; --left) {
      fill(items.emplace_back());
    }
  }

  template <typename Item, std::size_t count>
  void fill(std::array<Item, count>& items) {
    for (Item& item : items) {
      fill(item);
    }
  }

  template <typename Key, typename Item>
  void fill(std::map<Key, Item>& items) {
    for (std::uint64_t left = in_.number(in_.remaining()); left > 0; --left) {
      Key key{};
      fill(key);
      fill(items[key]);
    }
  }

  template <typename... Kinds>
  void fill(std::variant<Kinds...>& choice) {
    const std::uint64_t chosen = in_.number(sizeof...(Kinds) - 1);
    std::uint64_t index = 0;
    ((index++ == chosen ? fill(choice.template emplace<Kinds>()) : void()), ...);
  }

  template <typename Record>
    requires std::is_aggregate_v<Record>
  void fill(Record& record) {
    boost::pfr::for_each_field(record, [this](auto& field) { this->fill(field); });
  }

 private:
  protocol::Reader in_;
};

template <typename Value>
std::string packed(const Value& value) {
  Packer packer;
  packer.add(value);
  return packer.take();
}

/// Throws FormatError.
template <typename Value>
Value unpacked(std::string_view bytes) {
  Value value{};
  Unpacker(bytes).fill(value);
  return value;
}

}  // namespace gloam::daemon
