// The reference build finds this folder before libstdc++'s own. Its headers wrap the algorithms
// that may leave equal items in any order, so that the probe can make them leave another.
#pragma once

extern "C" int sr_probe_reverses_ties(); // 2 for the choice that is to be reported
extern "C" void sr_probe_tied();

namespace sr_probe_ties {

struct less {
    template <class A, class B> constexpr bool operator()(A &&a, B &&b) const {
        return a < b;
    }
};

constexpr int choose() {
    return __builtin_is_constant_evaluated() ? 0 : sr_probe_reverses_ties();
}

template <class Compare> struct watched {
    Compare &compare;
    int choice;
    bool answer_to_tie;

    template <class A, class B> constexpr bool operator()(A &&a, B &&b) const {
        bool is_less = static_cast<bool>(compare(a, b));
        if (is_less || !(choice == 2 || (choice && answer_to_tie)) || compare(b, a)) {
            return is_less;
        }
        if (choice == 2) {
            sr_probe_tied();
        }
        return answer_to_tie;
    }
};

} // namespace sr_probe_ties
