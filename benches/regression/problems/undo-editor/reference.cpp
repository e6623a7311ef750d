#include <iostream>
#include <vector>
#include <string>
#include <algorithm>
#include <deque>
using namespace std;

struct State { string text; int id; };
vector<int> matches(const string& s, const string& p) {
    vector<int> at;
    for (size_t i = s.find(p); i != string::npos; i = s.find(p, i + p.size())) at.push_back(i);
    return at;
}
int main() {
    size_t k; int q; cin >> k >> q;
    State cur{"", 0}; int ids = 0, saved = 0;
    deque<State> undo, redo;
    auto edit = [&](string t) {
        undo.push_back(cur); redo.clear();
        if (undo.size() > k) undo.pop_front();
        cur = {t, ++ids};
    };
    while (q--) {
        string op, a; cin >> op;
        if (op == "TYPE") { cin >> a; edit(cur.text + a); }
        else if (op == "ERASE") {
            cin >> a;
            auto at = matches(cur.text, a);
            string t = cur.text;
            for (int i = at.size(); i--;) t.erase(at[i], a.size());
            if (!at.empty()) edit(t);
        }
        else if (op == "SAVE") saved = cur.id;
        else if (op == "UNDO") { if (!undo.empty()) redo.push_back(cur), cur = undo.back(), undo.pop_back(); }
        else if (!redo.empty()) undo.push_back(cur), cur = redo.back(), redo.pop_back();
    }
    cout << "[" << cur.text << "] " << (cur.id == saved ? "clean" : "modified") << "\n";
}
