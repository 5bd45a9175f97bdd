package crosscheck
import ("testing";"fmt";"time";df "pfrun/dataframe";"pfrun/dataframe/sqlgen")
func TestSize(t *testing.T){
 for _,fam:=range df.Families(){ ft,fn,fp:=0,0,0; for _,f:=range fam.Functions{ if f.Form==0{continue}
  t0:=time.Now(); e:=enumerate(f,false,func(o *df.Overload)bool{return o.DuckDB!=nil||o.Rewrite!=nil}); d:=time.Since(t0)
  tot,big,pr:=0,0,0
  for _,c:=range e.calls{ s:=newSheet(c.term.IsAggregate()); term:=s.place(c)
   size:=func(x *df.Term)int{q,_:=sqlgen.NewFlink(time.UTC).Query(s.frame([]*df.Term{x},0));return len(q.Statement)}
   base:=size(df.Constant(true,df.Bool.Type())); n:=size(term)-base; tot+=n; big=max(big,n); pr+=size(raisesOnFlink(term))-base}
  ft+=tot;fn+=len(e.calls);fp+=pr
  if tot+pr>15000 ||d>300*time.Millisecond {fmt.Println(" ",f.Name,len(e.calls),tot,big,pr,d)}}
  fmt.Println(fam.Name,fn,ft,fp)}
}
