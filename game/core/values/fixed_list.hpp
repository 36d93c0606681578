#pragma once

#include <array>
#include <initializer_list>

namespace gloam::core {

/// A list that never allocates, for constant tables and for state.
template <typename Value, int Capacity>
class FixedList {
 public:
  constexpr FixedList() = default;
  constexpr FixedList(std::initializer_list<Value> values) {
    for (const Value& value : values) {
      push_back(value);
    }
  }

  constexpr int size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr bool full() const { return size_ == Capacity; }

  constexpr Value& operator[](int index) { return values_[index]; }
  constexpr const Value& operator[](int index) const { return values_[index]; }
  constexpr Value* begin() { return values_.data(); }
  constexpr Value* end() { return values_.data() + size_; }
  constexpr const Value* begin() const { return values_.data(); }
  constexpr const Value* end() const { return values_.data() + size_; }

  /// The list must not be full.
  constexpr void push_back(const Value& value) { values_[size_++] = value; }
  constexpr void clear() { size_ = 0; }

  /// Keeps the other values in order.
  constexpr void erase(int index) {
    for (--size_; index < size_; ++index) {
      values_[index] = values_[index + 1];
    }
  }

  constexpr bool contains(const Value& wanted) const {
    for (const Value& value : *this) {
      if (value == wanted) {
        return true;
      }
    }
    return false;
  }

 private:
  std::array<Value, Capacity> values_{};
  int size_ = 0;
};

}  // namespace gloam::core
