// Wrong: later waves rescan from a start fixed after the first wave, so a long chain that eats inward runs out of the window.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
typedef vector<int> V;
int n,m,g[49][49],id[49][49],score;
int runEnd(const V&a,int i){int j=i;while(j<(int)a.size()&&a[j]==a[i])j++;return j;}
void explode(V&a){
  int from=0;
  for(int wave=0;;wave++){
    V b(a.begin(),a.begin()+from);int first=-1;
    for(int i=from,j;i<(int)a.size();i=j){
      j=runEnd(a,i);
      if(j-i>=4){score+=(j-i)*a[i];if(first<0)first=i;}
      else b.insert(b.end(),j-i,a[i]);
    }
    if(first<0)return;
    if(wave==0)from=max(0,first-8); // two runs' worth of slack
    a=b;
  }
}
void regroup(V&a){
  V b;
  for(int i=0,j;i<(int)a.size()&&(int)b.size()<n*n-1;i=j){j=runEnd(a,i);b.push_back(j-i);b.push_back(a[i]);}
  a=b;
}
int main(){
  scanf("%d %d",&n,&m);
  for(int i=0;i<n;i++)for(int j=0;j<n;j++)scanf("%d",&g[i][j]);
  int dr[]={0,1,0,-1},dc[]={-1,0,1,0},r=n/2,c=n/2,k=0;
  V a;
  for(int t=0;k<n*n-1;t++)for(int u=0;u<=t/2&&k<n*n-1;u++){
    r+=dr[t%4];c+=dc[t%4];id[r][c]=k++;
    if(g[r][c])a.push_back(g[r][c]);
  }
  int sr[]={0,-1,1,0,0},sc[]={0,0,0,-1,1};
  while(m--){
    int d,s;scanf("%d %d",&d,&s);
    for(;s;s--){int p=id[n/2+sr[d]*s][n/2+sc[d]*s];if(p<(int)a.size())a.erase(a.begin()+p);}
    explode(a);regroup(a);
  }
  printf("%d\n",score);
}
