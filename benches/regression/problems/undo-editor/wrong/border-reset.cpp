// small: the prefix function restarts from zero on a mismatch instead of following shorter borders.
#include <iostream>
#include <vector>
#include <string>
#include <deque>
using namespace std;

struct Edit { bool typed; string word; vector<int> at; };
vector<int> matches(const string& s, const string& p) {
    int m = p.size();
    vector<int> f(m), at;
    for (int i = 1, k = 0; i < m; i++) {
        if (p[i] != p[k]) k = 0;
        if (p[i] == p[k]) k++;
        f[i] = k;
    }
    for (int i = 0, j = 0; i < (int)s.size(); i++) {
        while (j && s[i] != p[j]) j = f[j - 1];
        if (s[i] == p[j]) j++;
        if (j == m) at.push_back(i - m + 1), j = 0;
    }
    return at;
}
string text;
void perform(const Edit& e) {
    if (e.typed) text += e.word;
    else for (int i = e.at.size(); i--;) text.erase(e.at[i], e.word.size());
}
void revert(const Edit& e) {
    if (e.typed) text.resize(text.size() - e.word.size());
    else for (int p : e.at) text.insert(p, e.word);
}
int main() {
    int k, q, pos = 0, saved = 0; cin >> k >> q;
    deque<Edit> log;
    while (q--) {
        string op; cin >> op;
        if (op == "SAVE") saved = pos;
        else if (op == "UNDO") { if (pos) revert(log[--pos]); }
        else if (op == "REDO") { if (pos < (int)log.size()) perform(log[pos++]); }
        else {
            Edit e{op == "TYPE", "", {}}; cin >> e.word;
            if (!e.typed && (e.at = matches(text, e.word)).empty()) continue;
            if (saved > pos) saved = -1;
            log.resize(pos); log.push_back(e); perform(e); pos++;
            if (pos > k) { log.pop_front(); pos--; if (saved >= 0) saved--; }
        }
    }
    cout << "[" << text << "] " << (pos == saved ? "clean" : "modified") << "\n";
}
