// Wrong: once a round melts every icy cell, later rounds skip the neighbour test, though turning can bring cells together again.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
typedef vector<int> V;
int n,q,a[64][64],b[64][64],dr[]={1,-1,0,0},dc[]={0,0,1,-1};
bool ice(int i,int j){return i>=0&&j>=0&&i<n&&j<n&&a[i][j]>0;}
int total(){int s=0;for(int i=0;i<n;i++)for(int j=0;j<n;j++)s+=a[i][j];return s;}
void turn(int p){
  for(int r=0;r<n;r+=p)for(int c=0;c<n;c+=p)
    for(int i=0;i<p;i++)for(int j=0;j<p;j++)b[r+j][c+p-1-i]=a[r+i][c+j];
  for(int i=0;i<n;i++)copy(b[i],b[i]+n,a[i]);
}
void melt(){
  for(int i=0;i<n;i++)for(int j=0;j<n;j++)
    b[i][j]=a[i][j]-(a[i][j]&&ice(i-1,j)+ice(i+1,j)+ice(i,j-1)+ice(i,j+1)<3);
  for(int i=0;i<n;i++)copy(b[i],b[i]+n,a[i]);
}
int largest(){
  V seen(n*n);int best=0;
  for(int i=0;i<n;i++)for(int j=0;j<n;j++)if(a[i][j]&&!seen[i*n+j]){
    V s{i*n+j};seen[i*n+j]=1;
    for(size_t h=0;h<s.size();h++)for(int d=0;d<4;d++){
      int r=s[h]/n+dr[d],c=s[h]%n+dc[d];
      if(ice(r,c)&&!seen[r*n+c]){seen[r*n+c]=1;s.push_back(r*n+c);}
    }
    best=max(best,(int)s.size());
  }
  return best;
}
int alive(){int s=0;for(int i=0;i<n;i++)for(int j=0;j<n;j++)s+=a[i][j]>0;return s;}
int main(){
  scanf("%d %d",&n,&q);n=1<<n;
  for(int i=0;i<n;i++)for(int j=0;j<n;j++)scanf("%d",&a[i][j]);
  bool scattered=false;
  while(q--){
    int l;scanf("%d",&l);
    turn(1<<l);
    if(scattered){for(int i=0;i<n;i++)for(int j=0;j<n;j++)if(a[i][j])a[i][j]--;continue;}
    int cells=alive(),before=total();
    melt();
    scattered=before-total()==cells;
  }
  printf("%d\n%d\n",total(),largest());
}
