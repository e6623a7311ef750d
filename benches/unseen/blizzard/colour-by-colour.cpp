// Wrong: chain waves clear one colour at a time with a slide in between, instead of all runs at the same moment.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
typedef vector<int> V;
int n,m,g[49][49],id[49][49],score;
int runEnd(const V&a,int i){int j=i;while(j<(int)a.size()&&a[j]==a[i])j++;return j;}
bool clearRuns(V&a,int only){
  V b;
  for(int i=0,j;i<(int)a.size();i=j){
    j=runEnd(a,i);
    if(j-i>=4&&(!only||a[i]==only))score+=(j-i)*a[i];else b.insert(b.end(),j-i,a[i]);
  }
  a.swap(b);return a.size()!=b.size();
}
void explode(V&a){
  for(bool go=clearRuns(a,0);go;){go=false;for(int c=1;c<=3;c++)go|=clearRuns(a,c);}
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
