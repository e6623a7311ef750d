// small: a left-heavy node whose child is level gets a double rotation.
#include <iostream>
#include <string>
#include <algorithm>
using namespace std;

struct Node { int key, h; Node *l, *r; };
int height(Node* t) { return t ? t->h : 0; }
Node* update(Node* t) { t->h = 1 + max(height(t->l), height(t->r)); return t; }
Node* turnRight(Node* t) { Node* u = t->l; t->l = u->r; u->r = update(t); return update(u); }
Node* turnLeft(Node* t) { Node* u = t->r; t->r = u->l; u->l = update(t); return update(u); }
int lean(Node* t) { return height(t->l) - height(t->r); }
Node* balance(Node* t) {
    if (lean(t) > 1) { if (lean(t->l) <= 0) t->l = turnLeft(t->l); return turnRight(t); }
    if (lean(t) < -1) { if (lean(t->r) > 0) t->r = turnRight(t->r); return turnLeft(t); }
    return update(t);
}
Node* add(Node* t, int x) {
    if (!t) return new Node{x, 1, nullptr, nullptr};
    if (x < t->key) t->l = add(t->l, x);
    if (x > t->key) t->r = add(t->r, x);
    return balance(t);
}
Node* takeMin(Node* t, int& key) {
    if (!t->l) { key = t->key; return t->r; }
    t->l = takeMin(t->l, key);
    return balance(t); // on the way back from the successor
}
Node* erase(Node* t, int x) {
    if (!t) return t;
    if (x < t->key) t->l = erase(t->l, x);
    else if (x > t->key) t->r = erase(t->r, x);
    else if (!t->l || !t->r) return t->l ? t->l : t->r;
    else t->r = takeMin(t->r, t->key);
    return balance(t); // after a removal
}
void print(Node* t) { if (t) { cout << " " << t->key; print(t->l); print(t->r); } }
int main() {
    int q; cin >> q;
    Node* root = nullptr;
    while (q--) {
        string op; int x; cin >> op >> x;
        root = op == "ADD" ? add(root, x) : erase(root, x);
    }
    cout << height(root); print(root); cout << "\n";
}
